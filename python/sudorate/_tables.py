"""Turns what users have into Arrow tables.

pyarrow is imported where it is used, since the command and `Rater` do without it and it takes long to load.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native

if TYPE_CHECKING:
    import pyarrow as pa

Puzzles: TypeAlias = Any
"""A list, a NumPy array, a column or table from pyarrow, pandas or polars, or the `pathlib.Path` of a file."""


class Input(NamedTuple):
    puzzles: _native.Puzzles
    rows: int | None


def text_of(value: object) -> bytes:
    """A grid or an answer as the readers take it. Numbers come as nested lists."""
    if isinstance(value, bytes):
        return value
    if hasattr(value, "as_py"):
        value = value.as_py()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    return b"" if value is None else str(value).encode(errors="replace")


def column_of(values: Any) -> Any:
    import pyarrow as pa

    if isinstance(values, (str, bytes)):
        values = [values]
    if hasattr(values, "__array__") and len(getattr(values, "shape", ())) > 1:
        grids = values.__array__()
        if grids.shape[1:] not in [(81,), (9, 9)]:
            raise ValueError(f"an array of puzzles is N x 81 or N x 9 x 9, and this one has the shape {grids.shape}")
        return pa.FixedSizeListArray.from_arrays(pa.array(grids.reshape(-1)), 81)
    if hasattr(values, "__arrow_c_stream__") or hasattr(values, "__arrow_c_array__"):
        convert: Any = pa.chunked_array if hasattr(values, "__arrow_c_stream__") else pa.array
    else:
        values = values if hasattr(values, "__len__") else list(values)
        convert = pa.array
    try:
        column = convert(values)
        return pa.array([], pa.string()) if not len(column) and pa.types.is_null(column.type) else column
    except (pa.ArrowException, TypeError, ValueError, OverflowError):
        # No one type holds them all. A bad value must cost its own row alone.
        return pa.array([text_of(value).decode(errors="replace") for value in values], pa.large_string())


def table_of(puzzles: Puzzles) -> pa.Table | None:
    """`None` unless it has named columns."""
    import pyarrow as pa

    if hasattr(puzzles, "iloc") and hasattr(puzzles, "columns"):
        return pa.table({str(name): column_of(column) for name, column in puzzles.items()})
    if isinstance(puzzles, dict):
        return pa.table({name: column_of(column) for name, column in puzzles.items()})
    if hasattr(puzzles, "__arrow_c_stream__") and hasattr(puzzles, "schema"):
        return pa.table(puzzles)
    return None


def read(puzzles: Puzzles, column: str | None = None, keep: bool = False, answers: Any = None) -> Input:
    """`answers` is the name of a column, or one answer for each puzzle."""
    import pyarrow as pa

    is_named = answers is None or isinstance(answers, str)
    if isinstance(puzzles, os.PathLike):
        if not is_named:
            raise ValueError("the answers to a file's puzzles are a column of it: give its name")
        return Input(_native.Puzzles(puzzles, column, keep, answers), None)
    table = table_of(puzzles)
    if table is None:
        table, column = pa.table({"puzzle": column_of(puzzles)}), column or "puzzle"
    if not is_named:
        values, answers = column_of(answers), "answer"
        if len(values) != len(table):
            raise ValueError(f"there are {len(values)} answers to {len(table)} puzzles")
        while answers in table.column_names:
            answers = f"given_{answers}"
        table = table.append_column(answers, values)
    return Input(_native.Puzzles(table, column, keep, answers), len(table))


def written(file: bytes) -> pa.Table:
    import pyarrow as pa

    return pa.ipc.open_file(file).read_all()
