"""The calls that draw. ``__init__.pyi`` gives their keywords with types."""

from collections.abc import Iterable

from ._figure import Figure
from ._values import Input


def carpet(*sizes: int | str | Iterable[int], **flags: object) -> Figure:
    """Draw a carpet for each number of snakes: ``9``, or ``8, 9``, or ``range(7, 11)``.

    ``from_`` draws one of your own: a grid of snake numbers, a list of snakes, or a path.
    The other keywords are the flags that ``kilim carpet --help`` lists.
    """
    return Figure("carpet", sizes, flags)


def queens(board: Input | int | None = None, **flags: object) -> Figure:
    """Solve and draw a board: nested lists, an array, a data frame, a path, or a size.

    ``place`` draws queens of your own, and ``states`` each step of your algorithm.
    The other keywords are the flags that ``kilim queens --help`` lists.
    """
    return Figure("queens", [board], flags)


def check(puzzle: str, question: Input, answer: Input, **flags: object) -> Figure:
    """Judge a program's answer to a judge's input. Each is a path, or its lines as text.

    The keywords are the flags that ``kilim check --help`` lists.
    """
    return Figure("check", [puzzle, question, answer], flags)


def sheet(*figures: Figure, **flags: object) -> Figure:
    """Draw figures side by side at one scale, lettered (a), (b), (c).

    The keywords are the flags that ``kilim sheet --help`` lists.
    """
    return Figure("sheet", [], flags, figures)
