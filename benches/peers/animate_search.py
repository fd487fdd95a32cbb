"""The first steps of the search for eight queens, as a GIF from matplotlib: OUT."""

import sys

import matplotlib.pyplot as plt
from matplotlib.animation import PillowWriter

SIZE = 8


def search() -> list[list[int]]:
    """Each state up to the first placement, as the columns of its queens."""
    seen: list[list[int]] = []
    waiting = [[column] for column in reversed(range(SIZE))]
    while not seen or len(seen[-1]) < SIZE:
        queens = waiting.pop()
        seen.append(queens)
        distances = range(len(queens), 0, -1)
        attacked = {q + way * d for q, d in zip(queens, distances) for way in (-1, 0, 1)}
        waiting += [[*queens, c] for c in reversed(range(SIZE)) if c not in attacked]
    return seen


def main(out: str) -> None:
    plt.switch_backend("agg")
    figure, board = plt.subplots(figsize=(6, 7))
    chequer = [[(row + column) % 2 for column in range(SIZE)] for row in range(SIZE)]
    board.imshow(chequer, cmap="copper_r", vmax=4)
    pieces = board.plot([], [], "k", linestyle="none", marker="$♛$", markersize=32)[0]
    writer = PillowWriter(fps=2)
    with writer.saving(figure, out, figure.dpi):
        for step, queens in enumerate(search(), 1):
            board.set_title(f"Step {step}")
            pieces.set_data(queens, range(len(queens)))
            writer.grab_frame()


if __name__ == "__main__":
    main(sys.argv[1])
