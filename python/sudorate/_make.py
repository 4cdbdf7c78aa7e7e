"""The calls that make puzzles. A seed gives the same ones as on the command line, at any thread count."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from . import _native
from ._options import Progress, RatingOptions, bands_of, native_rater, running
from ._tables import Puzzles, read, text_of, written

if TYPE_CHECKING:
    import pyarrow as pa
    from typing_extensions import Unpack


def generate(
    count: int = 10,
    *,
    where: str | None = None,
    bands: Mapping[str, str] | Iterable[str] = (),
    symmetry: str = "none",
    clues: int | tuple[int, int] | None = None,
    pattern: object = None,
    patience: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **rating: Unpack[RatingOptions],
) -> pa.Table:
    """Makes puzzles with one solution. If it gives up, it warns and returns those that it has.

    Args:
        count: How many; with bands, how many in each.
        where: Only puzzles that match, such as `"needs(xy-wing)"`.
        bands: Quotas, such as `{"easy": "1.0-1.5", "hard": "er >= 7"}`.
        symmetry: That of the clues' places, such as "rotate-180".
        clues: Their number, or the least and the most. By default the puzzles are minimal.
        pattern: A grid whose filled cells are the clues' places.
        patience: Gives up after this many puzzles in a row that were not wanted.
        **rating: `seed`, and the `RatingOptions` that choose columns. The scale is se unless `scales` is given.

    The other arguments are those of `rate`.
    """
    rating.setdefault("scales", "se")
    order, quotas = _native.Order(native_rater(rating), count, where, patience), bands_of(bands)
    wanted = None if clues is None else str(clues) if isinstance(clues, int) else "{}-{}".format(*clues)
    places = None if pattern is None else text_of(pattern).decode()
    with running(threads, progress, None if quotas else count) as call:
        return written(_native.generate(call, order, quotas, symmetry, wanted, places))


def derive(
    puzzles: Puzzles,
    *,
    isomorphs: int | None = None,
    expand: bool = False,
    minimise: bool = False,
    minimals: bool = False,
    neighbours: tuple[int, int] | None = None,
    where: str | None = None,
    limit: int | None = None,
    column: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **rating: Unpack[RatingOptions],
) -> pa.Table:
    """Makes puzzles from each given one, by one of five moves. `line` names the input, from 1.

    Args:
        isomorphs: So many random isomorphs.
        expand: The puzzle with all singles placed.
        minimise: One minimal puzzle inside it.
        minimals: Every minimal puzzle inside it.
        neighbours: Every other puzzle with one solution that has so many clues taken away, and so many added.
        limit: The most puzzles in all. The table is held in memory, so give one for a move that may explode.
        **rating: `seed`, and the `RatingOptions` that choose columns. Nothing is rated unless `scales` is given.

    The other arguments are those of `rate`.
    """
    order, source = _native.Order(native_rater(rating), limit, where, None), read(puzzles, column).puzzles
    with running(threads, progress, limit) as call:
        return written(_native.derive(call, order, source, isomorphs, expand, minimise, minimals, neighbours))


def climb(
    puzzles: Puzzles,
    count: int = 10,
    *,
    by: str = "er",
    where: str | None = None,
    without: Puzzles = None,
    keep_pattern: bool = False,
    width: int = 16,
    patience: int | None = None,
    column: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **rating: Unpack[RatingOptions],
) -> pa.Table:
    """Searches from given puzzles for harder ones. If it gives up, it warns and returns those that it has.

    Args:
        count: How many.
        by: What to climb: er, ep, ed, depth, bxb, human or clues.
        where: The puzzles to return. By default, those that beat every given one.
        without: Returns no isomorph of these.
        keep_pattern: Changes only the digits of the clues.
        width: How many puzzles each round moves on from.
        patience: Gives up after this many puzzles that brought neither a match nor a new best.
        **rating: `seed`, and the `RatingOptions` that choose columns.

    The other arguments are those of `rate`.
    """
    order, starts = _native.Order(native_rater(rating), count, where, patience), read(puzzles, column).puzzles
    known = None if without is None else read(without).puzzles
    with running(threads, progress, count) as call:
        return written(_native.climb(call, order, starts, known, by, width, keep_pattern))
