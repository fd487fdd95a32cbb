"""Keeps the ``kilim`` program of the same wheel running, and exchanges messages with it."""

import atexit
import json
import os
import subprocess
import threading
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

#: A header, and the contents of the files that it refers to. See ``src/command/wire.rs``.
Message = tuple[dict[str, Any], list[bytes]]


class Error(Exception):
    """kilim refused a command or an input. The message names the cause and the way out."""


class FigureWarning(UserWarning):
    """Something to know about a figure that was drawn, such as numbers that did not fit."""


@cache
def program() -> str:
    """The installer's record says where the program went, which need not be on the path."""
    site = Path(__file__).resolve().parent.parent
    for wheel in metadata.distributions(name="kilim", path=[str(site)]):
        for file in wheel.files or []:
            if file.name not in ("kilim", "kilim.exe"):
                continue
            # `pip install --target` moves it into `bin`, after it has written the record.
            for place in (site / "bin" / file.name, Path(str(file.locate()))):
                if place.is_file() and file.size in (None, place.stat().st_size):
                    return str(place)
    raise Error("the kilim program is missing from this installation (install the wheel again)")


class Process:
    """One running program, which one thread at a time may ask. It ends when its input closes."""

    def __init__(self) -> None:
        self.child = subprocess.Popen(
            [program(), "for-python"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Without buffers, a forked copy has nothing to flush and no lock to wait for.
            bufsize=0,
            # It must not hold on to a folder that its caller may want to remove.
            cwd=Path(program()).anchor,
            # Ctrl-C at a terminal is Python's to act on.
            start_new_session=True,
        )
        assert self.child.stdin is not None and self.child.stdout is not None
        self.requests = self.child.stdin
        self.replies = self.child.stdout

    def exchange(self, request: bytes) -> Message:
        unsent = memoryview(request)
        while unsent:
            unsent = unsent[self.requests.write(unsent) :]
        header = json.loads(self.read(int.from_bytes(self.read(8), "little")))
        return header, [self.read(length) for length in header["lengths"]]

    def read(self, length: int) -> bytes:
        pieces = []
        while length:
            piece = self.replies.read(min(length, 1 << 16))
            if not piece:
                raise BrokenPipeError
            pieces.append(piece)
            length -= len(piece)
        return b"".join(pieces)

    def close_pipes(self) -> None:
        self.requests.close()
        self.replies.close()

    def stop(self) -> int:
        self.close_pipes()
        try:
            return self.child.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self.child.kill()
            return self.child.wait()


class Processes:
    """One process waits between calls. A thread that finds it busy starts another for a while."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.idle: Process | None = None
        self.all: set[Process] = set()

    def exchange(self, request: bytes) -> Message:
        with self.lock:
            process = self.idle
            self.idle = None
            was_waiting = process is not None
            process = process or Process()
            self.all.add(process)
        try:
            reply = process.exchange(request)
        except BaseException as cause:
            # After an interrupt, it may be searching still, or halfway through a reply.
            code = self.stop(process)
            if not isinstance(cause, OSError):
                raise
            if was_waiting:
                return self.exchange(request)
            raise Error(f"the kilim program ended with code {code} (try again)") from None
        with self.lock:
            if self.idle is None:
                self.idle = process
                return reply
        self.stop(process)
        return reply

    def stop(self, process: Process) -> int:
        code = process.stop()
        self.all.discard(process)
        return code

    def stop_all(self) -> None:
        for process in list(self.all):
            self.stop(process)

    def leave_to_the_parent(self) -> None:
        """After a fork, whose copies of the pipes would mix up replies and keep a process alive."""
        for process in self.all:
            process.close_pipes()
            # Otherwise `Popen` warns of a child that is not this process's to wait for.
            process.child.returncode = 0
        self.all = set()
        self.idle = None
        self.lock.release()


PROCESSES = Processes()
atexit.register(PROCESSES.stop_all)
if hasattr(os, "register_at_fork"):
    # Under the lock, no process is half started.
    os.register_at_fork(
        before=PROCESSES.lock.acquire,
        after_in_parent=PROCESSES.lock.release,
        after_in_child=PROCESSES.leave_to_the_parent,
    )


def ask(header: dict[str, Any], contents: list[bytes]) -> Message:
    """The program's reply, whose fields are those of ``Answer`` in ``src/cli/python/server.rs``."""
    header = {**header, "lengths": [len(content) for content in contents]}
    encoded = json.dumps(header, ensure_ascii=False).encode(errors="replace")
    request = b"".join([len(encoded).to_bytes(8, "little"), encoded, *contents])
    reply, files = PROCESSES.exchange(request)
    if "error" in reply:
        raise Error(reply["error"])
    return reply, files
