"""The installed wheel, as a user calls it."""

import base64
import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy
import pandas
import pytest

import kilim

WEIGHTS = [[1, 9, 1, 1], [1, 1, 1, 9], [9, 1, 1, 1], [1, 1, 9, 1]]
PROGRAM = Path(sys.executable).with_name("kilim")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*words):
    return subprocess.run([PROGRAM, *words], capture_output=True, check=True).stdout


def test_keywords_are_the_flags():
    figure = kilim.carpet(
        range(8, 10),
        font_size="9pt",
        title="-x; $(touch shell)",
        highlight=[4, 5],
        mark=["1:1=a, b", "2:2"],
        transparent=True,
        track=False,
        note=None,
    )
    words = ["carpet", "8..9", "--font-size", "9pt", "--title", "-x; $(touch shell)"]
    words += ["--highlight", "4,5", "--mark", "1:1=a, b", "--mark", "2:2", "--transparent"]
    shown = figure._repr_mimebundle_()
    assert shown["image/svg+xml"].encode() == printed(*words, "--format", "svg")
    figure.save("a.pdf")
    assert Path("a.pdf").read_bytes() == printed(*words, "--format", "pdf")
    assert os.listdir() == ["a.pdf"]


@pytest.mark.parametrize(
    "board",
    [
        WEIGHTS,
        tuple(map(tuple, WEIGHTS)),
        numpy.array(WEIGHTS),
        numpy.array(WEIGHTS, dtype=float),
        list(numpy.array(WEIGHTS)),
        pandas.DataFrame(WEIGHTS, columns=[5, 6, 7, 8], index=list("wxyz")),
        "1 9 1 1\n1 1 1 9\n9 1 1 1\n1 1 9 1\n",
        "-board.txt",
        Path("-board.txt"),
    ],
)
def test_every_form_of_board_gives_its_score(board):
    Path("-board.txt").write_text("\n".join(" ".join(map(str, row)) for row in WEIGHTS))
    assert kilim.queens(board, heat=True).records[0]["score"] == 36


def test_a_list_of_numbers_is_one_placement():
    records = kilim.queens(WEIGHTS, place=numpy.array([3, 1, 4, 2])).records
    assert [record["score"] for record in records] == [4]


def test_a_large_or_moving_figure_is_a_bitmap():
    large = kilim.carpet(500, cell=16)._repr_mimebundle_()
    assert base64.b64decode(large["image/png"]).startswith(b"\x89PNG")
    moving = kilim.carpet(4, steps=True, delay=100)._repr_mimebundle_()
    assert b"acTL" in base64.b64decode(moving["image/png"])
    assert "image/svg+xml" in kilim.carpet(4, steps=True, columns=2)._repr_mimebundle_()


def test_long_records_come_when_asked_for():
    (record,) = kilim.carpet(1200).records
    assert len(record["snakes"][-1]["cells"]) == 1200


def test_flags_that_need_a_format_of_their_own():
    assert kilim.queens(8, count=True).records == [{"size": 8, "count": 92}]
    kilim.carpet(3, 4, pages=True).save("pages.pdf")
    assert Path("pages.pdf").read_bytes().startswith(b"%PDF")
    kilim.queens(WEIGHTS, heat=True).save("best.json")
    assert '"score":36' in Path("best.json").read_text()


def test_a_sheet_and_a_verdict():
    Path("in").write_text("2\n")
    verdict = kilim.check("carpet", "in", "1 3\n1 2\n1 1 1 3\n")
    assert verdict.records[0]["faults"]
    both = kilim.sheet(kilim.carpet(4, title="+"), kilim.queens(WEIGHTS), preset="paper")
    assert [both.records[0]["n"], both.records[1]["score"]] == [4, 36]


def test_saving_reads_the_same_files_from_another_folder():
    Path("answer").write_bytes(printed("carpet", "3", "--format", "grid"))
    figure = kilim.carpet(from_="answer")
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    figure.save("three.svg")
    assert os.listdir() == ["three.svg"]


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: kilim.carpet(9, highlight=13), "no snake 13"),
        (lambda: kilim.carpet(9, colour="red"), "--colour"),
        (lambda: kilim.carpet(9, output="a.png"), "save"),
        (lambda: kilim.carpet(9, title="a\0b"), "NUL"),
        (lambda: kilim.carpet(9).save("a.doc"), "a.doc"),
        (lambda: kilim.queens([[1, 2.5], [3, 4]]), "2.5"),
        (lambda: kilim.queens("absent.txt"), "absent.txt"),
    ],
)
def test_errors_have_kilims_message(call, cause):
    with pytest.raises(kilim.Error, match=cause):
        call()


def test_a_warning_is_given_once_at_the_callers_line():
    with pytest.warns(kilim.FigureWarning, match="numbers") as given:
        kilim.carpet(40, width="50mm").save("small.svg")
    assert [warning.filename for warning in given] == [__file__]


def searches():
    """The processes that search with this test's seed, and have started their threads."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            is_ours = f"--seed={os.getpid()}".encode() in (process / "cmdline").read_bytes()
            if is_ours and len(os.listdir(process / "task")) > 1:
                found.append(process)
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the program in /proc")
def test_an_interrupt_ends_a_search():
    # A shell starts its background jobs with the signal ignored.
    script = f"""
import kilim, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
kilim.queens(random=True, size=100, seed={os.getpid()}, time_limit=600)
"""
    python = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE)
    while not searches():
        assert python.poll() is None
        time.sleep(0.01)
    python.send_signal(signal.SIGINT)
    assert b"KeyboardInterrupt" in python.communicate(timeout=60)[1]
    deadline = time.monotonic() + 60
    while searches():
        assert time.monotonic() < deadline, "the search goes on"
        time.sleep(0.01)
