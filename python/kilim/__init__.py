"""Figures of snake carpets and queens boards.

>>> import kilim
>>> kilim.carpet(9, track=True, preset="paper").save("nine.pdf")

Keywords are the flags of the ``kilim`` program, with ``_`` for ``-``; ``kilim carpet --help`` lists
them. ``True`` gives a flag without a value, a list of texts repeats a flag, a list of numbers is
one value, and ``from_`` stands for ``--from``.
"""

from ._figure import Figure
from ._program import Command, Error, FigureWarning
from ._words import Input, flag_words, input_words, value_word

__all__ = ["Error", "Figure", "FigureWarning", "carpet", "check", "queens", "sheet"]


def carpet(*sizes: int | range | str, **flags: object) -> Figure:
    """Draw a carpet for each number of snakes: ``9``, or ``8, 9``, or ``range(7, 11)``."""
    return Figure(Command(["carpet", *map(value_word, sizes), *flag_words(flags)]))


def queens(board: Input | int | None = None, **flags: object) -> Figure:
    """Solve and draw a board: nested lists, an array, a data frame, a path, or a size."""
    words, stdin = input_words([] if board is None else [board])
    return Figure(Command(["queens", *words, *flag_words(flags)], stdin))


def check(puzzle: str, question: Input, answer: Input, **flags: object) -> Figure:
    """Judge a program's answer to a judge's input. Each is a path; one may be its lines as text."""
    words, stdin = input_words([question, answer])
    return Figure(Command(["check", puzzle, *words, *flag_words(flags)], stdin))


def sheet(*figures: Figure, **flags: object) -> Figure:
    """Draw figures side by side at one scale, lettered (a), (b), (c)."""
    commands = [figure._command for figure in figures]
    panels = [word for command in commands for word in ["+", *command.words]]
    # The program refuses a second figure that reads standard input.
    stdin = "".join(command.stdin for command in commands)
    return Figure(Command(["sheet", *flag_words(flags), *panels[1:]], stdin))
