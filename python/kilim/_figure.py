"""A drawn figure, which keeps all that it was drawn from."""

import base64
import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._program import Error, FigureWarning, Message, ask
from ._values import plain

#: A larger SVG makes a notebook slow to scroll and to save.
MOST_SVG_BYTES = 500_000
#: The pixels of an inch on a web page.
SCREEN_DPI = 96


class Figure:
    """What ``carpet``, ``queens``, ``check`` and ``sheet`` return. A notebook shows it."""

    def __init__(
        self,
        name: str,
        arguments: Iterable[object],
        flags: Mapping[str, object],
        figures: Sequence["Figure"] = (),
    ) -> None:
        if name == "sheet" and not (figures and all(isinstance(it, Figure) for it in figures)):
            raise Error("a sheet takes one or more figures (as in sheet(carpet(9), queens(8)))")
        self._folder = os.getcwd()
        self._remarks: list[str] = []
        keywords = [(keyword, plain(value)) for keyword, value in flags.items()]
        call = {"name": name, "arguments": plain(arguments), "keywords": keywords}
        reply, contents = self._ask(figures, stacklevel=4, call=call)
        self._shown = reply
        self._files = {reply["format"]: contents[reply["content"]]}
        self._recipe: dict[str, Any] = reply["recipe"]
        self._inputs = {name: contents[index] for name, index in self._recipe["inputs"].items()}
        self._records: list[dict[str, Any]] | None = None

    def _ask(self, figures: Sequence["Figure"], stacklevel: int, **wanted: object) -> Message:
        contents: list[bytes] = []
        recipes = []
        for figure in figures:
            indices = {name: index for index, name in enumerate(figure._inputs, len(contents))}
            contents.extend(figure._inputs.values())
            recipes.append({**figure._recipe, "inputs": indices})
        reply, files = ask({"folder": self._folder, "figures": recipes, **wanted}, contents)
        for remark in reply["remarks"]:
            (text,) = remark.values()
            if text not in self._remarks:
                self._remarks.append(text)
                warnings.warn(text, FigureWarning, stacklevel=stacklevel)
        return reply, files

    @property
    def command(self) -> str:
        """The shell command that draws it, with any data as here-documents. It has no ``-o``."""
        return str(self._shown["command"])

    @property
    def records(self) -> list[dict[str, Any]]:
        """A record for each panel, as ``--format json`` gives them."""
        if self._records is None:
            self._records = [json.loads(line) for line in self.to_bytes("json").splitlines()]
        return self._records

    def to_bytes(self, format: str) -> bytes:
        """The content of its file in a format such as ``"svg"``, ``"png"`` or ``"pdf"``."""
        if format in self._files:
            return self._files[format]
        reply, contents = self._ask([self], stacklevel=3, format=format)
        return contents[int(reply["content"])]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file, in the format that the extension names."""
        self._ask([self], stacklevel=3, path=os.path.abspath(os.path.expanduser(path)))

    def __repr__(self) -> str:
        return f"<{self.command.splitlines()[0]}>"

    def _repr_mimebundle_(
        self, include: object = None, exclude: object = None
    ) -> tuple[dict[str, str], dict[str, Any]]:
        shown = self._shown
        if shown["size"] is None:
            return {"text/plain": repr(self.records)}, {}
        bundle = {"text/plain": shown["description"]}
        picture = self._files[shown["format"]]
        if shown["format"] == "svg":
            if len(picture) <= MOST_SVG_BYTES or b"@keyframes" in picture:
                bundle["image/svg+xml"] = picture.decode()
            try:
                # For LaTeX, and for a notebook that is not trusted.
                picture = self.to_bytes("png")
            except Error:
                # It is too large for a bitmap.
                return {**bundle, "image/svg+xml": picture.decode()}, {}
        # Notebooks know no type for APNG, and play it when it comes as a PNG.
        bundle["image/png"] = base64.b64encode(picture).decode()
        width = shown["size"][0] * SCREEN_DPI / (shown["dpi"] or SCREEN_DPI)
        return bundle, {"image/png": {"width": round(width)}}
