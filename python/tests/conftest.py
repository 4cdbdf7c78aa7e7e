import csv
import io
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "sudorate")


def run(*arguments, status=0):
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout


def csv_rows(*arguments):
    return list(csv.DictReader(io.StringIO(run(*arguments))))


def as_text(rows):
    """Rows as CSV shows them."""

    def text(value):
        return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

    return [{name: text(value) for name, value in row.items()} for row in rows]


@pytest.fixture(scope="session")
def rated():
    """Our own puzzles with their ER, easiest first."""
    rows = csv.DictReader((ROOT / "tests/data/se-ratings.tsv").read_text().splitlines(), delimiter="\t")
    return [(row["puzzle"], float(row["er"])) for row in rows]


@pytest.fixture(scope="session")
def puzzles(rated):
    return [puzzle for puzzle, er in rated if er < 7][::8]


@pytest.fixture
def file(puzzles, tmp_path):
    (tmp_path / "puzzles.txt").write_text("\n".join(puzzles) + "\n")
    return tmp_path / "puzzles.txt"
