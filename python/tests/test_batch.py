"""The batch calls give the command's rows, from whatever holds the puzzles."""

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sudorate
from conftest import as_text, csv_rows, run


def digits(puzzles):
    return np.array([[int(cell) for cell in puzzle.replace(".", "0")] for puzzle in puzzles])


HOLDERS = {
    "list": list,
    "iterator": iter,
    "bytes": lambda puzzles: [puzzle.encode() for puzzle in puzzles],
    "lists of numbers": lambda puzzles: digits(puzzles).reshape(-1, 9, 9).tolist(),
    "list of arrays": lambda puzzles: list(digits(puzzles).reshape(-1, 9, 9)),
    "N x 81": digits,
    "N x 9 x 9": lambda puzzles: digits(puzzles).astype(np.uint8).reshape(-1, 9, 9),
    "floats by column": lambda puzzles: np.asfortranarray(digits(puzzles).astype(np.float32)),
    "array of strings": np.array,
    "pyarrow array": pa.array,
    "pyarrow chunks": lambda puzzles: pa.chunked_array([puzzles[:3], puzzles[3:]]),
    "pyarrow table": lambda puzzles: pa.table({"id": range(len(puzzles)), "quiz": puzzles}),
    "pandas series": pd.Series,
    "pandas frame": lambda puzzles: pd.DataFrame({"id": range(len(puzzles)), "quiz": puzzles}),
    "polars series": pl.Series,
    "polars frame": lambda puzzles: pl.DataFrame({"id": range(len(puzzles)), "quiz": puzzles}),
    "dict": lambda puzzles: {"quiz": puzzles},
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_every_holder_gives_the_known_ratings(rated, holder):
    puzzles, ratings = map(list, zip(*rated[:200:25]))
    table = sudorate.rate(HOLDERS[holder](puzzles))
    assert (table["puzzle"].to_pylist(), table["er"].to_pylist()) == (puzzles, ratings)


def test_a_bad_puzzle_is_a_row(puzzles):
    given = [puzzles[0], "hello", None, float("nan"), "", 7, "\ud800", "." * 81, "11" + "." * 79]
    table = sudorate.rate(given)
    assert table["status"].to_pylist() == ["ok", *["malformed"] * 6, "multiple", "invalid"]
    assert table["er"].null_count == table["note"].length() - table["note"].null_count == 8
    assert sudorate.rate([None])["status"].to_pylist() == ["malformed"]


def test_no_puzzles_give_the_same_columns(puzzles):
    for nothing in [[], np.zeros((0, 81), int), pa.array([], pa.string())]:
        assert sudorate.rate(nothing).equals(sudorate.rate(puzzles[:1]).slice(0, 0))


@pytest.mark.parametrize(
    ("call", "keywords", "flags"),
    [
        (
            "rate",
            {"scales": ["se", "ladder", "depth"], "extras": "solution"},
            "--scale=se,ladder,depth --with=solution",
        ),
        ("rate", {"where": "er>2", "limit": 3, "max_er": 5}, "--where=er>2 --limit=3 --max-er=5"),
        ("rate", {"bands": {"a": "1-2", "b": "3-5"}, "count": 2}, "--band=a:1-2 --band=b:3-5 -n2"),
        ("solve", {"count": 5}, "--count=5"),
        (
            "canon",
            {"split": {"a": 0.5, "b": 0.5}, "seed": 3, "by": "solution"},
            "--split=a=0.5,b=0.5 --seed=3 --by=solution",
        ),
        ("derive", {"isomorphs": 2, "seed": 4, "extras": ["solution"]}, "--isomorphs=2 --seed=4 --with=solution"),
        ("derive", {"neighbours": (1, 1), "limit": 4}, "--neighbours=1,1 --limit=4 --format=csv"),
    ],
)
def test_a_call_gives_the_rows_of_its_command(puzzles, file, call, keywords, flags):
    rows = as_text(getattr(sudorate, call)(puzzles, **keywords).to_pylist())
    assert rows
    assert rows == csv_rows(call, file, *flags.split())


def test_a_climb_gives_the_rows_of_its_command(puzzles):
    rows = as_text(sudorate.climb(puzzles[:1], 1, by="clues", width=1).to_pylist())
    assert len(rows) == 1
    assert rows == csv_rows("climb", puzzles[0], "-n1", "--by=clues", "--width=1", "--format=csv")


def test_a_seed_generates_what_the_command_does():
    table = sudorate.generate(3, seed=5, symmetry="rotate-180", clues=(36, 40))
    assert as_text(table.to_pylist()) == csv_rows(
        "generate", "-n3", "--seed=5", "--symmetry=rotate-180", "--clues=36-40", "--format=csv"
    )
    with pytest.warns(UserWarning, match="gave up with 0 of 1"):
        assert len(sudorate.generate(1, where="clues == 18", patience=3)) == 0


def test_coverage_has_a_row_for_each_puzzle_or_set(puzzles, file, tmp_path):
    run("coverage", file, "--set=wings=basics,wings", "--sample=0", "-o", tmp_path / "report")
    for table in ["by-puzzle", "sets"]:
        found = sudorate.coverage(puzzles, sets={"wings": ["basics", "wings"]}, table=table)
        written = pd.read_csv(tmp_path / f"report/{table}.csv")
        found, written = (frame.drop(columns="file", errors="ignore") for frame in (found.to_pandas(), written))
        pd.testing.assert_frame_equal(found, written, check_dtype=False, atol=1e-3)


def test_answers_are_graded(puzzles):
    solution = sudorate.solve(puzzles[:1])["solution"][0].as_py()
    replies = [f"So the answer is {solution}.", puzzles[0], solution[::-1], None]
    verdicts = sudorate.grade(puzzles[:1] * 4, replies)["verdict"].to_pylist()
    assert verdicts == ["solved", "partial", "wrong", "unreadable"]
    frame = pd.DataFrame({"reply": replies, "quiz": puzzles[0]})
    assert sudorate.grade(frame, "reply")["verdict"].to_pylist() == verdicts
    rater = sudorate.Rater()
    assert [rater.grade(puzzles[0], reply)["verdict"] for reply in replies] == verdicts


def test_kept_columns_keep_their_types(puzzles):
    own = {"id": pa.array([7], pa.int16()), "tags": [["a"]], "day": pa.array([1], pa.date32()), "quiz": puzzles[:1]}
    assert sudorate.rate(pa.table(own), keep=True).select(list(own)).equals(pa.table(own))


@pytest.mark.parametrize("extra", ["trace", "se_trace"])
def test_replaying_a_trace_solves_its_puzzle(puzzles, extra):
    for row in sudorate.rate(puzzles, extras=[extra, "solution"]).to_pylist():
        cells = list(row["puzzle"])
        for placement in (placement for step in row[extra] for placement in step["placements"]):
            cells[int(placement[1]) * 9 + int(placement[3]) - 10] = placement[5]
        assert "".join(cells) == row["solution"]


READERS = {
    "pyarrow": lambda path: pq.read_table(path).to_pylist(),
    "pandas": lambda path: pa.Table.from_pandas(pd.read_parquet(path)).to_pylist(),
    "polars": lambda path: pl.read_parquet(path).to_dicts(),
    "duckdb": lambda path: pa.table(duckdb.read_parquet(str(path)).arrow()).to_pylist(),
}


@pytest.mark.parametrize("reader", READERS)
def test_our_parquet_has_the_values_of_the_csv(file, tmp_path, reader):
    call = ["rate", file, "--scale=se,ladder", "--with=solution"]
    run(*call, "-o", tmp_path / "rows.parquet")
    assert as_text(READERS[reader](tmp_path / "rows.parquet")) == csv_rows(*call)


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"scales": "easy"}, ValueError),
        ({"where": "er >"}, ValueError),
        ({"threads": 0}, ValueError),
        ({"column": "absent"}, ValueError),
        ({"scale": "se"}, TypeError),
        ({"ladder": "absent.toml"}, OSError),
    ],
)
def test_a_wrong_option_raises(puzzles, keywords, error):
    with pytest.raises(error):
        sudorate.rate(puzzles, **keywords)
