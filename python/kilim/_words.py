"""Python's values as the words and the standard input of a command."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Number
from typing import Any, Protocol


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


class Frame(Protocol):
    """A pandas frame, or anything like one."""

    def to_numpy(self) -> Any: ...


Input = str | os.PathLike[str] | Sequence[Any] | Array | Frame


def plain(value: Any) -> Any:
    """Arrays, frames and their numbers as Python's own lists and numbers."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def value_word(value: object) -> str:
    value = plain(value)
    if isinstance(value, range) and value.step == 1 and len(value) > 1:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, list | range):
        return ",".join(map(value_word, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def flag_words(flags: Mapping[str, object]) -> list[str]:
    words: list[str] = []
    for keyword, given in flags.items():
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        value = plain(given)
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            # After `=`, a value that starts with a dash is never taken for a flag.
            words.extend(f"{flag}={value_word(one)}" for one in repeats(value))
    return words


def repeats(value: object) -> list[object]:
    """The values for which a flag is repeated. Numbers, such as a placement, belong together."""
    if isinstance(value, list) and not (value and all(isinstance(it, Number) for it in value)):
        return value
    return [value]


def input_words(inputs: Iterable[Input | int]) -> tuple[list[str], str]:
    """A word for each input, and the text of those that go through standard input."""
    words: list[str] = []
    stdin = ""
    for value in map(plain, inputs):
        if isinstance(value, list):
            words.append("-")
            stdin += json.dumps(value, default=str)
        elif isinstance(value, str) and "\n" in value:
            words.append("-")
            stdin += value
        else:
            path = value_word(value)
            looks_like_syntax = path.startswith("-") or path == "+"
            words.append(os.path.join(os.curdir, path) if looks_like_syntax else path)
    return words, stdin
