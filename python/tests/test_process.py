"""The one process behind the module, under all that a program can do to it."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import kilim

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds the program in /proc")


def status(pid):
    with contextlib.suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}
    return {}


def is_running(pid):
    return not status(pid).get("State", "Z").startswith("Z")


def programs_of(parent):
    pids = [int(path.name) for path in Path("/proc").glob("[0-9]*")]
    ours = [pid for pid in pids if status(pid).get("PPid") == str(parent)]
    return [pid for pid in ours if status(pid).get("Name") == "kilim" and is_running(pid)]


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def size_drawn(n):
    return kilim.carpet(n).records[0]["n"]


def test_one_process_serves_every_call_and_is_replaced_when_killed():
    figure = kilim.queens([[1]])
    (first,) = programs_of(os.getpid())
    size_drawn(3)
    assert programs_of(os.getpid()) == [first]
    os.kill(first, signal.SIGKILL)
    assert figure.records[0]["score"] == 1
    assert len(programs_of(os.getpid())) == 1


def test_threads_get_their_own_replies():
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(size_drawn, range(1, 61))) == list(range(1, 61))
    assert len(programs_of(os.getpid())) == 1


def test_forks_get_their_own_replies():
    size_drawn(2)
    before = programs_of(os.getpid())
    with multiprocessing.get_context("fork").Pool(3) as forks:
        assert forks.map(size_drawn, range(1, 31)) == list(range(1, 31))
    assert size_drawn(4) == 4
    assert programs_of(os.getpid()) == before


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_search_ends_with_its_caller(ending):
    # A shell starts its background jobs with the signal ignored.
    script = """
import kilim, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    kilim.queens(100, random=True, time_limit=600)
except KeyboardInterrupt:
    print(kilim.carpet(5).records[0]["n"])
"""
    python = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE)
    # Beside the two that read and answer, a search starts threads of its own.
    eventually(lambda: any(int(status(pid)["Threads"]) > 2 for pid in programs_of(python.pid)))
    (search,) = programs_of(python.pid)
    python.send_signal(ending)
    assert python.communicate(timeout=60)[0] == (b"5\n" if ending == signal.SIGINT else b"")
    eventually(lambda: not is_running(search))


@pytest.mark.filterwarnings("ignore::kilim.FigureWarning")
def test_memory_stays_flat():
    def kilobytes_after(seeds):
        for seed in seeds:
            kilim.queens(5, random=True, seed=seed, title=f"Board {seed}: $x^{{{seed}}}$")
        (program,) = programs_of(os.getpid())
        return sum(int(status(pid)["VmRSS"].split()[0]) for pid in (program, os.getpid()))

    early = kilobytes_after(range(1000))
    assert kilobytes_after(range(1000, 10_000)) < early + 4000
