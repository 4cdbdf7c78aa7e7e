"""One puzzle at a time."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from ._options import RatingOptions, native_rater
from ._tables import text_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Explanation:
    """A puzzle's path. It prints as text, and shows as boards in a notebook."""

    data: dict[str, Any] = field(repr=False)
    """What `sudorate explain --json` writes: the rating, and the steps."""
    text: str = field(repr=False)
    page: str = field(repr=False)
    """A whole HTML page."""

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each has its technique, placements, eliminations and proof, and the grid before it."""
        return list(self.data["steps"])

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles from the notebook's.
        return f'<iframe sandbox srcdoc="{html.escape(self.page)}" style="width:100%;height:40em;border:0"></iframe>'


class Rater:
    """Rates and grades one puzzle at a time, as a reward function must. It takes the `RatingOptions`.

    It keeps its working memory between calls, so reuse it. Threads may share it, and it can be pickled.
    A puzzle is a string, or 81 or 9 x 9 numbers.
    """

    def __init__(self, **rating: Unpack[RatingOptions]) -> None:
        self._rating = rating
        self._native = native_rater(rating)

    def rate(self, puzzle: object) -> dict[str, Any]:
        """The puzzle's row, as `sudorate.rate` gives it but for `line`."""
        return self._native.row(text_of(puzzle), None, False)

    def grade(self, puzzle: object, answer: object) -> dict[str, Any]:
        """Its row with `verdict`, `right`, `wrong` and `blank`. The answer may be partial, a grid, or within prose."""
        return self._native.row(text_of(puzzle), text_of(answer), False)

    def grade_moves(self, puzzle: object, moves: object) -> dict[str, Any]:
        """As `grade` for a list such as `"r1c2=3 r4c5<>6"`, with `moves`, `first_wrong` and `first_guess`."""
        return self._native.row(text_of(puzzle), text_of(moves), True)

    def explain(self, puzzle: object, scale: str = "ladder") -> Explanation:
        """Its path on the scale ladder, se, b or w."""
        data, text, page = self._native.explain(text_of(puzzle), scale)
        return Explanation(json.loads(data), text, page)

    def __reduce__(self) -> tuple[partial[Rater], tuple[()]]:
        return partial(Rater, **self._rating), ()

    def __repr__(self) -> str:
        return f"Rater({', '.join(f'{name}={value!r}' for name, value in self._rating.items())})"


def explain(puzzle: object, scale: str = "ladder", **rating: Unpack[RatingOptions]) -> Explanation:
    """One puzzle's path on the scale ladder, se, b or w, with a checked proof for each step."""
    rating.setdefault("verify", True)
    return Rater(**rating).explain(puzzle, scale)
