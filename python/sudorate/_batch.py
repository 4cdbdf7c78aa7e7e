"""The calls that read puzzles and give a row for each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._options import Names, Progress, RatingOptions, bands_of, names, native_rater, running, search_limits
from ._tables import Puzzles, read, written

if TYPE_CHECKING:
    import pyarrow as pa
    from typing_extensions import Unpack


def rate(
    puzzles: Puzzles,
    *,
    where: str | None = None,
    bands: Mapping[str, str] | Iterable[str] = (),
    count: int | None = None,
    limit: int | None = None,
    column: str | None = None,
    keep: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    **rating: Unpack[RatingOptions],
) -> pa.Table:
    """Rates puzzles, and gives a row for each, in order. A bad one has a `status` and a `note`.

    Args:
        puzzles: A list of strings, a NumPy array of N x 81 or N x 9 x 9, a column or table from pyarrow, pandas or
            polars, or the `pathlib.Path` of a file.
        where: Keeps only the rows that match, such as `"er >= 7.5 and clues <= 24"`. `line` numbers the inputs from 1.
        bands: Takes a stratified sample, such as `{"easy": "1.0-1.5", "hard": "er >= 7"}`.
        count: The rows in each band.
        limit: The most rows in all.
        column: The column of a table that holds the puzzles. By default it is detected.
        keep: Puts the table's own columns first, with their types.
        threads: By default, one for each core.
        progress: `True` for a bar, or a function that takes the number of puzzles done.
        **rating: `scales`, `extras`, `ladder`, `budget` and the other `RatingOptions`.

    Raises:
        ValueError: For a wrong option, or a table without puzzles.
    """
    rater, source = native_rater(rating), read(puzzles, column, keep)
    with running(threads, progress, source.rows) as call:
        return written(_native.rate(call, source.puzzles, rater, where, bands_of(bands), count, limit, None))


def grade(
    puzzles: Puzzles,
    answer: Any = None,
    *,
    moves: Any = None,
    where: str | None = None,
    column: str | None = None,
    keep: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    **rating: Unpack[RatingOptions],
) -> pa.Table:
    """Grades an answer to each puzzle: the rows of `rate`, with `verdict`, `right`, `wrong` and `blank`.

    Args:
        answer: A column's name, or an answer for each puzzle. It may be partial, laid out as a grid, or within prose.
        moves: In its place, lists such as `"r1c2=3 r4c5<>6"`. They add `moves`, `first_wrong` and `first_guess`.

    The other arguments are those of `rate`.
    """
    if (answer is None) == (moves is None):
        raise ValueError("give either answer or moves")
    rater, source = native_rater(rating), read(puzzles, column, keep, moves if answer is None else answer)
    with running(threads, progress, source.rows) as call:
        return written(_native.rate(call, source.puzzles, rater, where, [], None, None, answer is None))


def solve(
    puzzles: Puzzles,
    *,
    answer: Any = None,
    count: int | None = None,
    column: str | None = None,
    keep: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> pa.Table:
    """Gives each puzzle's solution, or why there is not exactly one.

    Args:
        answer: A column's name, or a claimed solution for each puzzle. A wrong one gets the status `mismatch`.
        count: Adds `solutions`: how many there are, counting up to this.

    The other arguments are those of `rate`.
    """
    source = read(puzzles, column, keep, answer)
    with running(threads, progress, source.rows) as call:
        return written(_native.solve(call, source.puzzles, answer is not None, count))


def canon(
    puzzles: Puzzles,
    *,
    unique: bool = False,
    overlap: Puzzles = None,
    without: Puzzles = None,
    split: Mapping[str, float] | None = None,
    seed: int = 0,
    by: Literal["puzzle", "solution"] = "puzzle",
    form: Literal["puzzle", "solution"] = "puzzle",
    column: str | None = None,
    keep: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> pa.Table:
    """Gives each puzzle's canonical form, which all its isomorphs share.

    Args:
        unique: Keeps only the first of isomorphic puzzles.
        overlap: Keeps only the puzzles that are among these, up to isomorphism.
        without: Keeps only those that are not.
        split: Adds a column `split` that never parts isomorphs, such as `{"train": 0.9, "test": 0.1}`.
        seed: Chooses the split.
        by: With "solution", all four of those compare solution grids.
        form: With "solution", `canonical` is the puzzle under the symmetry that makes its solution least.

    The other arguments are those of `rate`.
    """
    if overlap is not None and (unique or without is not None):
        raise ValueError("overlap goes with neither unique nor without")
    known = without if overlap is None else overlap
    source, other = read(puzzles, column, keep), None if known is None else read(known).puzzles
    shares = None if split is None else ",".join(f"{name}={share}" for name, share in split.items())
    with running(threads, progress, source.rows) as call:
        return written(_native.canon(call, source.puzzles, other, overlap is not None, unique, form, by, shares, seed))


def coverage(
    puzzles: Puzzles,
    *,
    sets: Mapping[str, Names] | None = None,
    table: str = "by-puzzle",
    sample: int | None = 0,
    compare: Names | None = None,
    column: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **rating: Unpack[RatingOptions],
) -> pa.Table:
    """Compares what sets of techniques solve.

    Args:
        sets: Such as `{"wings": "basics,wings"}`. By default: singles, basics, and basics with each of eight families.
        table: Which of the command's tables to give. "by-puzzle" has a row for each input, "sets" one for each set and
            "techniques" one for each rung. The others are by-er, pairs, stuck, curves, subsumption and claims.
        sample: How many puzzles the costly parts look at: applicable, necessary, curves and subsumption. `None` is all.
        compare: The techniques to test for subsumption.
        **rating: Of the `RatingOptions`, ladder, options, uniqueness, seed and budget apply.

    The other arguments are those of `rate`.
    """
    rater, source = native_rater(rating), read(puzzles, column)
    named = [f"{name}={','.join(names(members))}" for name, members in (sets or {}).items()]
    compared = None if compare is None else ",".join(names(compare))
    with running(threads, progress, source.rows) as call:
        limits = search_limits(rating)
        return written(_native.coverage(call, source.puzzles, rater, named, limits, compared, sample, table))
