"""Solve eight queens by min-conflicts, and draw each move beside the conflicts that led to it."""

import random

import kilim

SIZE = 8
# A run can get stuck where no single move helps.
MOST_TURNS = 200


def attackers(columns: list[int], row: int, column: int) -> int:
    """How many queens of the other rows attack a square."""
    return sum(
        abs(other - column) in (0, abs(other_row - row))
        for other_row, other in enumerate(columns)
        if other_row != row
    )


def min_conflicts(seed: int) -> list[list[int]]:
    """Each state of a run: an attacked queen moves to the least attacked square of her row."""
    chance = random.Random(seed)
    columns = [chance.randrange(SIZE) for _ in range(SIZE)]
    states = [columns.copy()]
    for _ in range(MOST_TURNS):
        attacked = [row for row in range(SIZE) if attackers(columns, row, columns[row])]
        if not attacked:
            break
        row = chance.choice(attacked)
        counts = [attackers(columns, row, column) for column in range(SIZE)]
        columns[row] = chance.choice([at for at in range(SIZE) if counts[at] == min(counts)])
        if columns != states[-1]:
            states.append(columns.copy())
    return states


def main() -> None:
    states = min_conflicts(seed=2)
    # Without a caption of its own, each state says which queen moved and how many pairs attack.
    kilim.queens(states=states, origin=0, cell=24).save("min-conflicts.svg")
    # Each square shows how many pairs would attack if the queen of its row moved there.
    counted = kilim.queens(states=states, origin=0, values="conflicts", delay=1200)
    counted.save("min-conflicts.gif")


if __name__ == "__main__":
    main()
