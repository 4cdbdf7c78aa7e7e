"""Rates Sudoku in bulk.

    >>> import sudorate
    >>> puzzles = sudorate.generate(100, seed=7)["puzzle"]
    >>> table = sudorate.rate(puzzles, scales=["se", "ladder"])

The batch calls give a `pyarrow.Table` with the columns of the command of the same name. `Rater` serves one puzzle at a
time. Every call releases the GIL, stops on Ctrl-C, and works in a forked child.
"""

from ._batch import canon, coverage, grade, rate, solve
from ._make import climb, derive, generate
from ._native import VERSION
from ._options import RatingOptions
from ._rater import Explanation, Rater, explain

__version__ = VERSION
__all__ = [
    "Explanation",
    "Rater",
    "RatingOptions",
    "canon",
    "climb",
    "coverage",
    "derive",
    "explain",
    "generate",
    "grade",
    "rate",
    "solve",
]
