#!/usr/bin/env python3
"""Times the ways of building a data set against their plain forms: CPU time on one thread, in alternating rounds.

usage: benches/datasets.py [PUZZLES [ROUNDS]]    with the Python package installed

Every job runs in this process, the commands too, so that the start of Python counts for none.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
import sudorate
from sudorate import _native


def command(*words: object) -> None:
    if status := _native.main(["sudorate", *map(str, words), "--quiet", "--threads=1"], []):
        sys.exit(status)


def seconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


def compare(folder: Path, count: int, rounds: int) -> None:
    table = sudorate.generate(count, seed=2026, scales=[]).select(["puzzle"])
    puzzles, rater = table["puzzle"].to_pylist(), sudorate.Rater()
    text, many, parquet, out = (folder / name for name in ["in.txt", "many.txt", "in.parquet", "out.csv"])
    text.write_text("".join(f"{puzzle}\n" for puzzle in puzzles))
    many.write_text(text.read_text() * 10)
    pq.write_table(table, parquet)
    text_run, batch = partial(command, "rate", text, "-o", out), partial(sudorate.rate, puzzles, threads=1)
    ladder = partial(text_run, "--scale=ladder")
    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "Python's batch / a text run": (batch, text_run),
        "Parquet to Parquet / a text run": (partial(command, "rate", parquet, "-o", folder / "out.parquet"), text_run),
        "one puzzle a call / the batch": (lambda: [rater.rate(puzzle) for puzzle in puzzles], batch),
        "--with trace / the ladder": (partial(ladder, "--with=trace"), ladder),
        "an isomorph / a solve": (
            partial(command, "derive", text, "--isomorphs=10", "-o", folder / "out.txt"),
            partial(command, "solve", many, "-o", out),
        ),
    }
    for name, (job, plain) in pairs.items():
        ratios = [seconds(job) / seconds(plain) for _ in range(rounds)]
        print(f"{name:34}{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    count, rounds = [*map(int, sys.argv[1:]), *[20_000, 7][len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), count, rounds)
