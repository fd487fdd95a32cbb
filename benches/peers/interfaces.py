"""Times kilim through each of its interfaces, and prints the rows of Markdown tables.

Usage: interfaces.py PROGRAM TYPST_PACKAGE, with the module, python-chess and typst installed.
"""

import random
import shlex
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess
import chess.svg

import kilim

FORMATS = ["png", "svg", "pdf", "jpg", "tiff", "webp", "gif", "html"]
#: A small and a large figure of each feature.
FIGURES = [
    ("carpet 11", "carpet 333"),
    ("carpet 11 --style cells", "carpet 90 --style cells"),
    ("carpet 7 --steps", "carpet 45 --steps"),
    ("queens 7 --random --heat", "queens 21 --random --heat"),
    ("queens 7 --values uses --heat", "queens 12 --values uses --heat"),
    ("queens 5 --steps", "queens 9 --steps"),
    ("queens 4 --tree", "queens 6 --tree --steps"),
    ("carpet 11 --lang zh", "queens 9 --unique --lang zh"),
]
TYPST_FIGURES = [f"carpet {n}" for n in range(4, 9)] + [f"queens {n} --random" for n in range(4, 9)]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def draw_with_python_chess(columns: list[int]) -> str:
    board = chess.BaseBoard.empty()
    for row, column in enumerate(columns):
        board.set_piece_at(chess.square(column, 7 - row), chess.Piece(chess.QUEEN, chess.BLACK))
    return str(chess.svg.board(board, size=512))


def draw_with_kilim(columns: list[int]) -> bytes:
    return kilim.queens(8, place=columns, origin=0, show="axes", hide="conflicts").to_bytes("svg")


def race_in_a_loop() -> None:
    shuffler = random.Random(1)
    boards = [shuffler.sample(range(8), 8) for _ in range(500)]
    racers = (draw_with_kilim, draw_with_python_chess)
    turns = [[seconds(partial(draw, board)) for draw in racers] for board in boards]
    ours, theirs = (statistics.median(times) for times in zip(*turns, strict=True))
    times = f"{ours * 1e3:.2f} ms | python-chess, {theirs * 1e3:.2f} ms | {theirs / ours:.1f}×"
    print(f"| A board in a Python loop, svg | {times} |")


def compile_cold(package: Path, commands: list[str]) -> float:
    """A new process has cached neither the plugin nor a figure."""
    source = package.with_name("timed.typ")
    lines = [f'#import "{package.name}/lib.typ": kilim'] if commands else []
    source.write_text("\n".join([*lines, "Text", *(f'#kilim("{it}")' for it in commands)]))
    run = [sys.executable, "-c", f"import typst; typst.compile({str(source)!r})"]
    return statistics.median(seconds(lambda: subprocess.run(run, check=True)) for _ in range(3))


def time_typst(package: Path) -> None:
    empty = compile_cold(package, [])
    jobs = [("Ten small figures", TYPST_FIGURES), ("`carpet 333`", ["carpet 333"])]
    for name, commands in jobs:
        added = compile_cold(package, commands) - empty
        print(f"| {name} in Typst | adds {added:.2f} s | | |")


def time_formats(program: str) -> None:
    print(f"\n| Figure, in ms | {' | '.join(FORMATS)} |\n|---{'|---' * len(FORMATS)}|")
    for figure in (figure for pair in FIGURES for figure in pair):
        cells = []
        for extension in FORMATS:
            words = [program, *shlex.split(figure), "-o", f"timed.{extension}"]
            run = partial(subprocess.run, words, capture_output=True)
            is_refused = run().returncode != 0
            cells.append("refused" if is_refused else f"{min(map(seconds, [run] * 2)) * 1e3:.0f}")
        print(f"| `{figure}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    warnings.simplefilter("ignore", kilim.FigureWarning)
    race_in_a_loop()
    time_typst(Path(sys.argv[2]).resolve())
    time_formats(sys.argv[1])
