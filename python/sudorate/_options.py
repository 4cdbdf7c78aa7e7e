"""The options that several calls share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias, TypedDict

from . import _native

Names: TypeAlias = str | Iterable[str]
"""Names in a list, or in one string between commas."""

Progress: TypeAlias = bool | Callable[[int], object]
"""`True` for a bar, or a function that takes the number of puzzles done."""


class RatingOptions(TypedDict, total=False):
    """How puzzles are rated. Each is a keyword argument, and means what the flag of that name does."""

    scales: Names
    """Any of se (the default), ladder, depth, b, w, bxb, bxbb and human."""
    extras: Names
    """More columns, as `--with` adds: solution, canonical, trace, counts and others."""
    ladder: str | os.PathLike[str]
    """classic, full, exotic, or a ladder file."""
    options: Mapping[str, str | int | bool]
    """Search limits and variants, such as `{"templates.refine": False}`."""
    human_model: str | os.PathLike[str]
    """A fitted model for the human scale."""
    uniqueness: bool
    """Whether techniques may assume that there is one solution. They may by default."""
    verify: bool
    """Whether to check every step."""
    morphs: int
    """Adds er_low and er_high: the range of ER over so many isomorphs."""
    seed: int
    """Makes every random choice."""
    max_er: float
    """Gives up on a puzzle as soon as its ER is known to be higher."""
    budget: int
    """Gives up on a puzzle after this much work on a scale. A unit is roughly a microsecond."""
    timeout: float
    """Gives up on a puzzle after so many seconds."""


def names(given: Names) -> list[str]:
    return [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)


def search_limits(rating: RatingOptions) -> list[str]:
    return [f"{name}={str(value).lower()}" for name, value in rating.get("options", {}).items()]


def native_rater(rating: RatingOptions) -> _native.Rater:
    lists = {"scales": names(rating.get("scales", ())), "extras": names(rating.get("extras", ()))}
    keywords: dict[str, Any] = {**rating, **lists, "options": search_limits(rating)}
    return _native.Rater(**keywords)


def bands_of(bands: Mapping[str, str] | Iterable[str]) -> list[str]:
    if isinstance(bands, Mapping):
        return [f"{name}:{condition}" for name, condition in bands.items()]
    return [bands] if isinstance(bands, str) else list(bands)


@contextmanager
def running(threads: int | None, progress: Progress, total: int | None) -> Iterator[_native.Call]:
    if progress is not True:
        yield _native.Call(threads, progress or None)
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, unit=" puzzles") as bar:
        yield _native.Call(threads, lambda done: bar.update(done - bar.n))
