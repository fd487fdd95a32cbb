"""Prints a board's best score by HiGHS, and the seconds of the solve alone: BOARD."""

import sys
from time import perf_counter

import numpy as np
from scipy.optimize import LinearConstraint, milp


def main(source: str) -> None:
    board = np.loadtxt(source)
    row, column = (index.ravel() for index in np.indices(board.shape))
    families = [(row, 1), (column, 1), (row + column, 0), (row - column, 0)]
    rules = [LinearConstraint(np.unique(on)[:, None] == on, fewest, 1) for on, fewest in families]
    began = perf_counter()
    answer = milp(
        -board.ravel(), integrality=1, bounds=(0, 1), constraints=rules, options={"mip_rel_gap": 0}
    )
    print(f"{-answer.fun:.0f} {perf_counter() - began}")


main(sys.argv[1])
