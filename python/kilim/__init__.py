"""Figures of snake carpets and queens boards.

>>> import kilim
>>> kilim.carpet(9, track=True, preset="paper").save("nine.pdf")

Keywords are the flags of the ``kilim`` program, with ``_`` for ``-``; ``kilim carpet --help`` lists
them. ``True`` gives a flag without a value, a list of texts repeats a flag, a list of numbers is
one value, and ``from_`` stands for ``--from``. Every input may be data as well as a path.
"""

from ._calls import carpet, check, queens, sheet
from ._figure import Figure
from ._program import Error, FigureWarning

__all__ = ["Error", "Figure", "FigureWarning", "carpet", "check", "queens", "sheet"]
