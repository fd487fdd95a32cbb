"""Python's values as plain ones, which JSON can carry to the program."""

import math
import os
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, Protocol

#: A longer range is sent by its ends.
LONGEST_LISTED_RANGE = 1000


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


class Frame(Protocol):
    """A pandas frame, or anything like one."""

    def to_numpy(self) -> Any: ...


Data = Iterable[Any] | Array | Frame
Input = str | os.PathLike[str] | Data


def plain(value: Any) -> Any:
    """Arrays, frames and other collections as lists, ``nan`` as ``None``, and a path as such."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, range) and value.step == 1 and value[LONGEST_LISTED_RANGE:]:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, os.PathLike):
        return {"path": os.fsdecode(value)}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        if math.isnan(value):
            return None
        return float(value) if math.isfinite(value) else str(value)
    if hasattr(value, "to_numpy"):
        return plain(value.to_numpy())
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return plain(sorted(value))
    if isinstance(value, Iterable):
        return [plain(item) for item in value]
    return str(value)
