import os
from collections.abc import Callable
from typing import Any

import pyarrow as pa
from typing_extensions import Self

VERSION: str

class Call:
    def __new__(cls, threads: int | None, progress: Callable[[int], object] | None) -> Self: ...

class Puzzles:
    def __new__(
        cls, source: os.PathLike[str] | pa.Table, column: str | None, keep: bool, answer: str | None
    ) -> Self: ...

class Rater:
    def __new__(cls, **rating: Any) -> Self: ...
    def row(self, puzzle: bytes, answer: bytes | None, moves: bool) -> dict[str, Any]: ...
    def explain(self, puzzle: bytes, scale: str) -> tuple[str, str, str]: ...

class Order:
    def __new__(cls, rater: Rater, count: int | None, condition: str | None, patience: int | None) -> Self: ...

def main(arguments: list[str], own_command: list[str]) -> int: ...
def rate(
    call: Call,
    puzzles: Puzzles,
    rater: Rater,
    condition: str | None,
    bands: list[str],
    count: int | None,
    limit: int | None,
    moves: bool | None,
) -> bytes: ...
def solve(call: Call, puzzles: Puzzles, check: bool, count: int | None) -> bytes: ...
def canon(
    call: Call,
    puzzles: Puzzles,
    other: Puzzles | None,
    overlap: bool,
    unique: bool,
    form: str,
    by: str,
    split: str | None,
    seed: int,
) -> bytes: ...
def coverage(
    call: Call,
    puzzles: Puzzles,
    rater: Rater,
    sets: list[str],
    limits: list[str],
    compare: str | None,
    sample: int | None,
    table: str,
) -> bytes: ...
def generate(
    call: Call, order: Order, bands: list[str], symmetry: str, clues: str | None, pattern: str | None
) -> bytes: ...
def climb(
    call: Call, order: Order, starts: Puzzles, known: Puzzles | None, by: str, width: int, keep_pattern: bool
) -> bytes: ...
def derive(
    call: Call,
    order: Order,
    puzzles: Puzzles,
    isomorphs: int | None,
    expand: bool,
    minimise: bool,
    minimals: bool,
    neighbours: tuple[int, int] | None,
) -> bytes: ...
