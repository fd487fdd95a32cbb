"""A drawn figure, as a notebook shows it."""

import os
import shlex
import warnings
from typing import Any

from ._program import Command, FigureWarning


class Figure:
    """What ``carpet``, ``queens``, ``check`` and ``sheet`` return. A notebook shows it."""

    def __init__(self, command: Command) -> None:
        reply = command.ask()
        self._command = command
        self._picture: dict[str, Any] | None = reply["picture"]
        self._records: list[dict[str, Any]] | None = reply["records"]
        self._remarks: list[str] = reply["remarks"]
        for remark in self._remarks:
            warnings.warn(remark, FigureWarning, stacklevel=3)

    @property
    def records(self) -> list[dict[str, Any]]:
        """A record for each panel, as ``--format json`` gives them."""
        if self._records is None:
            # Those of a very large figure are fetched only when they are wanted.
            self._records = self._command.ask("--all-records")["records"]
        return self._records or []

    def save(self, path: str | os.PathLike[str]) -> None:
        """Run the command again, to a file in the format that its extension names."""
        for remark in self._command.ask(f"--save={os.path.abspath(path)}")["remarks"]:
            if remark not in self._remarks:
                warnings.warn(remark, FigureWarning, stacklevel=2)

    def __repr__(self) -> str:
        return f"<{shlex.join(['kilim', *self._command.words])}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        if self._picture is None:
            return {"text/plain": repr(self.records)}
        return {
            self._picture["media_type"]: self._picture["data"],
            "text/plain": self._picture["description"],
        }
