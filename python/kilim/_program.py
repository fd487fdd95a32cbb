"""Runs the ``kilim`` program that came in the same wheel."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from typing import Any


class Error(Exception):
    """kilim refused a command or an input. The message names the cause and the way out."""


class FigureWarning(UserWarning):
    """Something to know about a figure that was drawn, such as numbers that did not fit."""


@cache
def program() -> str:
    """The installer's record says where the program went, which need not be on the path."""
    for file in metadata.files("kilim") or []:
        if file.name in ("kilim", "kilim.exe"):
            return str(file.locate())
    raise Error("the kilim program is missing from this installation (install the wheel again)")


@dataclass(frozen=True)
class Command:
    """All that it takes to draw a figure again."""

    words: list[str]
    stdin: str = ""
    folder: str = field(default_factory=os.getcwd)

    def ask(self, *request: str) -> dict[str, Any]:
        """The program's reply, whose fields are those of ``Reply`` in ``src/cli/python.rs``."""
        if any("\0" in word for word in [*request, *self.words]):
            raise Error("a text holds the character NUL, which no command can (remove it)")
        # On Ctrl-C, `run` ends the program before it passes the interrupt on.
        done = subprocess.run(
            [program(), "for-python", *request, "--", *self.words],
            input=self.stdin.encode(errors="replace"),
            capture_output=True,
            cwd=self.folder,
            check=False,
        )
        if done.returncode != 0:
            said = done.stderr.decode(errors="replace").strip()
            raise Error(said or f"kilim ended with code {done.returncode}")
        reply: dict[str, Any] = json.loads(done.stdout)
        if reply["error"] is not None:
            raise Error(reply["error"])
        return reply
