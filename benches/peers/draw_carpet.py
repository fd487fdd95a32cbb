"""The classic carpet with heads and turn markers, in matplotlib: N CELL OUT."""

import sys
from collections.abc import Iterator
from itertools import islice

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

Point = tuple[int, int]


def track(side: int, columns: int) -> Iterator[Point]:
    """The even block's zigzag, as (x, y)."""
    flat = side % 2 == 0
    dominoes, depth = (columns, side) if flat else (side, columns)
    for edge in range(0, depth, 2):
        places = range(dominoes) if edge % 4 == 0 else reversed(range(dominoes))
        for count, place in enumerate(places):
            for half in (count % 2, 1 - count % 2):
                x, y = (place, edge + half) if flat else (edge + half, place)
                yield side + x, y


def snakes(n: int, side: int, width: int) -> Iterator[list[Point]]:
    zigzag = track(side, width - side)
    for length in range(1, n + 1):
        arm = length // 2
        if length % 2:
            yield [(x, arm) for x in range(arm)] + [(arm, y) for y in range(arm, -1, -1)]
        else:
            yield list(islice(zigzag, length))


def main(n: int, cell: int, out: str) -> None:
    side, width = (n + 1) // 2, n // 2 * 2 + 1
    bodies = list(snakes(n, side, width))
    colours = [f"C{index % 10}" for index in range(n)]
    bends = [b for s in bodies for a, b, c in zip(s, s[1:], s[2:]) if a[0] != c[0] and a[1] != c[1]]
    # At 72 dots to the inch, a point is a pixel.
    figure = Figure(figsize=(width * cell / 72, side * cell / 72), dpi=72)
    plot = figure.add_axes((0, 0, 1, 1), xlim=(-0.5, width - 0.5), ylim=(side - 0.5, -0.5))
    plot.axis("off")
    lines = LineCollection(bodies, color=colours, lw=0.6 * cell, capstyle="round", zorder=0)
    plot.add_collection(lines)
    plot.scatter(*zip(*(body[0] for body in bodies)), s=(0.86 * cell) ** 2, c=colours, lw=0)
    plot.scatter(*zip(*bends), s=(0.24 * cell) ** 2, c="w", marker="D", lw=0)
    for body in bodies if cell >= 20 else []:
        plot.annotate(str(len(body)), body[0], ha="center", va="center", c="w", size=0.45 * cell)
    figure.savefig(out)


main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
