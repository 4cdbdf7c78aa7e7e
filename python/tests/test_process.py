"""How the package lives in a process: threads, forks, signals, and its command."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sudorate
from conftest import ROOT, run

# Work that would go on for days.
ENDLESS = {"morphs": 2**32 - 1}


def test_a_rater_gives_the_rows_of_the_batch(puzzles):
    options = {"scales": "se,ladder", "extras": ["trace", "canonical"]}
    given, rater = [*puzzles, "hello", "." * 81], pickle.loads(pickle.dumps(sudorate.Rater(**options)))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(rater.rate, given)) == sudorate.rate(given, **options).drop_columns("line").to_pylist()


def test_a_slow_puzzle_gets_its_whole_rating(puzzles):
    assert sudorate.Rater(morphs=3000).rate(puzzles[0])["status"] == "ok"
    assert sudorate.Rater(timeout=0.2, **ENDLESS).rate(puzzles[0])["note"] == "the timeout of 0.2 s ran out"


def test_a_path_shows_as_boards(puzzles):
    path = sudorate.explain(puzzles[-1])
    assert len(path.steps) == sudorate.Rater(scales="ladder").rate(puzzles[-1])["steps"]
    assert path._repr_html_().count("&lt;svg") >= len(path.steps)
    assert path.steps[0]["technique"] in str(path)


@pytest.mark.parametrize("call", ["batch", "single"])
def test_ctrl_c_ends_a_call_and_no_later_one(puzzles, call):
    rater = sudorate.Rater(**ENDLESS)
    # The timer can only fire if the call has released the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sudorate.rate(puzzles, **ENDLESS) if call == "batch" else rater.rate(puzzles[0])
    assert rater.rate("." * 81)["status"] == "multiple"


def test_progress_ends_at_the_number_of_puzzles(puzzles, capsys):
    counts = []
    sudorate.rate(puzzles, progress=counts.append)
    assert counts == sorted(counts)
    assert counts[-1] == len(puzzles)
    sudorate.solve(puzzles, progress=True)
    assert "100%" in capsys.readouterr().err


def both_ratings(puzzle):
    return sudorate.rate([puzzle] * 4, threads=2)["er"][0].as_py(), sudorate.Rater().rate(puzzle)["er"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_a_forked_child_rates_after_its_parent(puzzles):
    in_parent = [both_ratings(puzzle) for puzzle in puzzles]
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert children.map_async(both_ratings, puzzles).get(timeout=300) == in_parent


def test_the_command_has_its_exit_statuses():
    assert run("--version").split() == ["sudorate", sudorate.__version__]
    run("rate", "--no-such-flag", status=2)
    run("rate", "absent.txt", status=1)
    run("rate", "." * 81, "--strict", status=3)


def test_the_command_can_start_itself_for_a_profile(file):
    assert "Threads" in run("profile", file, "--scale=solver", "--scaling", "--rounds=2")


@pytest.mark.parametrize(
    ("example", "package"), [("dask", "distributed"), ("spark", "pyspark"), ("datasets", "datasets")]
)
def test_an_example_gives_the_rows_of_rate(puzzles, tmp_path, example, package):
    pytest.importorskip(package)
    table = pa.table({"id": range(len(puzzles) + 2), "puzzle": [*puzzles, "hello", None]})
    (tmp_path / "in").mkdir()
    for start in range(0, len(table), 10):
        pq.write_table(table.slice(start, 10), tmp_path / f"in/{start:03}.parquet")
    script = ROOT / f"python/examples/on_{example}.py"
    subprocess.run([sys.executable, script, tmp_path / "in", tmp_path / "out"], check=True)
    run("rate", *sorted((tmp_path / "in").iterdir()), "--keep", "-o", tmp_path / "whole.parquet")
    whole = pq.read_table(tmp_path / "whole.parquet").drop_columns(["file", "line"])
    assert pq.read_table(tmp_path / "out").sort_by("id").to_pylist() == whole.to_pylist()
