"""scripts/fit-human.py, on times that a known model has made."""

import subprocess
import sys

import pytest
from conftest import COMMAND, ROOT, csv_rows

MODEL = {"cells": 20, "search": 3, "stalled": 50, "technique": 9}


def fit(table, *flags):
    call = [sys.executable, ROOT / "scripts/fit-human.py", table, "--sudorate", COMMAND, *flags]
    return subprocess.run(call, capture_output=True, text=True, check=False)


def test_the_fit_finds_the_model_behind_a_log_of_games(file, tmp_path):
    made, fitted, log = tmp_path / "made.toml", tmp_path / "fitted.toml", tmp_path / "log.csv"
    made.write_text("format = 1\n[seconds]\n" + "".join(f"{name} = {value}\n" for name, value in MODEL.items()))
    rows = csv_rows("rate", file, "--human-model", made)
    games = [f"{row['puzzle']};{row['human_seconds']}" for row in rows]
    log.write_text("\n".join(["grid;seconds", *games, f"{rows[0]['puzzle']};", "no puzzle;60"]))

    done = fit(log, "--puzzle", "grid", "--time", "seconds", "-o", fitted)
    assert done.returncode == 0, done.stderr
    assert "left out: 1 without a time" in done.stderr
    assert "left out: 1 with the status malformed" in done.stderr
    predicted = [int(row["human_seconds"]) for row in csv_rows("rate", file, "--human-model", fitted)]
    assert predicted == pytest.approx([int(row["human_seconds"]) for row in rows], abs=2)


@pytest.mark.parametrize(
    ("header", "seconds", "message"),
    [
        ("puzzle,time", "60", "no column 'mean_seconds'"),
        ("puzzle,mean_seconds", "-60", "line 2: '-60'"),
        ("puzzle,mean_seconds", "60", "a fit needs 30 puzzles"),
    ],
)
def test_an_unfit_table_is_refused(puzzles, tmp_path, header, seconds, message):
    (tmp_path / "times.csv").write_text(f"{header}\n{puzzles[0]},{seconds}\n")
    done = fit(tmp_path / "times.csv")
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
