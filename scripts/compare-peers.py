#!/usr/bin/env python3
"""Time sudorate against other programs on one corpus, and print CPU-time ratios and agreement.

Every program runs as a whole process on one thread, in alternating rounds. Bring your own builds of the peers.
"""

import argparse
import csv
import math
import os
import re
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

EXAMPLES = """examples:
  scripts/compare-peers.py puzzles.txt --skfr ~/bin/skfr
  scripts/compare-peers.py rated.tsv --rows er:9.3:10.5 --skfr ~/bin/skfr
  scripts/compare-peers.py hardest.txt --first 10 --shc SHC.jar --shc-scale bxb
  scripts/compare-peers.py puzzles.txt --tdoku ~/bin/run_benchmark --solver 'qqwing=qqwing --solve --one-line'"""
PUZZLE = re.compile(r"(?<![.\d])[.\d]{81}(?![.\d])")
JAVA = ["java", "-XX:+UseSerialGC", "-Djava.awt.headless=true"]
SHC_JOBS = {"depth": "TE-depth", "b": "B", "bxb": "BxB", "bxbb": "BxBB"}


@dataclass(frozen=True)
class Peer:
    name: str
    scale: str
    command: str
    answers: str | None = None


@dataclass(frozen=True)
class Result:
    """Times are CPU microseconds a puzzle."""

    scale: str
    name: str
    status: str
    ours: float | None = None
    theirs: float | None = None
    ratio: str = "-"
    net_ratio: str = "-"
    agreement: str = "-"
    note: str = ""


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def row_range(text: str) -> tuple[str, float, float]:
    column, low, high = text.split(":")
    return column, float(low or -math.inf), float(high or math.inf)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("corpus", type=Path, help="a puzzle a line, or a CSV or TSV table with a header")
    add("--sudorate", default="sudorate", metavar="PROGRAM", help="[default: the one on the PATH]")
    add("--skfr", metavar="PROGRAM", help="skfr, against rate")
    add("--explainer", metavar="CLASSPATH", help="Sudoku Explainer 1.2.1, against rate")
    add("--hodoku", metavar="JAR", help="HoDoKu, against rate --scale ladder")
    add("--shc", metavar="JAR", help="SHC, against rate on the scales of --shc-scale")
    add("--shc-scale", action="append", choices=SHC_JOBS, help="may be repeated [default: depth]")
    add("--tdoku", metavar="PROGRAM", help="tdoku's run_benchmark, which times itself in memory, against solve")
    for flag, rival in ("--solver", "solve"), ("--rater", "rate"):
        add(
            flag, action="append", default=[], metavar="NAME=COMMAND", help=f"as in profile --external, against {rival}"
        )
    add("--rows", type=row_range, metavar="COLUMN:LOW:HIGH", help="only rows within these bounds; either may be empty")
    add("--first", type=positive, metavar="N", help="only the first N puzzles")
    add("--repeat", type=positive, default=1, metavar="N", help="N copies of the puzzles, so that start-up weighs less")
    add("--rounds", type=positive, default=3, metavar="N", help="[default: 3]")
    add("--timeout", default="3600", metavar="SECONDS", help="for one run of a peer [default: 3600]")
    return parser.parse_args()


def peers(args: argparse.Namespace) -> Iterator[Peer]:
    if args.skfr:
        yield Peer("skfr", "se", shlex.join([args.skfr, "-i{stem}"]), "{stem}_rat.txt")
    if args.explainer:
        call = ["-cp", args.explainer, "diuf.sudoku.test.serate", "--input={input}", "--output={output}"]
        yield Peer("explainer", "se", shlex.join(JAVA + call))
    if args.hodoku:
        # It takes whatever starts with a slash for an option, so it must run where its files are.
        script = 'cd "${1%/*}" && from=${1##*/} to=${2##*/} && shift 2 && exec "$@" /bs "$from" /o "$to"'
        call = ["sh", "-c", script, "sh", "{input}", "{output}", *JAVA, "-jar", os.path.abspath(args.hodoku)]
        yield Peer("hodoku", "ladder", shlex.join(call))
    if args.shc:
        for scale in dict.fromkeys(args.shc_scale or ["depth"]):
            call = ["-jar", args.shc, SHC_JOBS[scale], "-input", "{input}", "-output", "{output}"]
            yield Peer("shc", scale, shlex.join(JAVA + call))
    for scale, texts in ("solver", args.solver), ("se", args.rater):
        for name, _, command in (text.partition("=") for text in texts):
            yield Peer(name, scale, command)


def puzzles(args: argparse.Namespace) -> list[str]:
    lines = args.corpus.read_text(errors="replace").splitlines()
    if args.rows and lines:
        column, low, high = args.rows
        table = csv.DictReader(lines, delimiter="\t" if "\t" in lines[0] else ",")
        if column not in (table.fieldnames or []):
            sys.exit(f"{args.corpus} has no column {column!r}")
        lines = [" ".join(row.values()) for row in table if row[column] and low <= float(row[column]) <= high]
    found = [match[0].replace("0", ".") for line in lines if (match := PUZZLE.search(line))]
    return found[: args.first] * int(args.repeat)


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def by_profile(args: argparse.Namespace, corpus: Path, scale: str, rivals: list[Peer]) -> Iterator[Result]:
    folder = corpus.parent / scale
    call = [args.sudorate, "profile", str(corpus), "--scale", scale, "-o", str(folder), "--quiet"]
    call += ["--rounds", str(args.rounds), "--timeout", args.timeout, "--whole-only"]
    for peer in rivals:
        call.append(f"--external={peer.name}={peer.command}")
        call += [f"--answers={peer.name}={peer.answers}"] if peer.answers else []
    subprocess.run(call, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"OMP_NUM_THREADS": "1"})
    with (folder / "external.csv").open(newline="") as file:
        ours, *others = csv.DictReader(file)
    for row in others:
        if not row["ratio"]:
            yield Result(scale, row["name"], row["status"], note=row["note"] or ours["note"])
            continue
        count = int(row["puzzles"])
        ours_micros, theirs_micros = (float(side["cpu_nanos"]) / 1000 / count for side in (ours, row))
        value, *bounds = (figure(float(row[key])) for key in ("ratio", "ratio_low", "ratio_high") if row[key])
        ratio = value + (f" ({' to '.join(bounds)})" if bounds else "")
        net_ratio = figure(float(row["net_ratio"])) if row["net_ratio"] else "-"
        agreement = f"{row['agreed']}/{count} ({row['identical']} in every figure)"
        # Raters may well disagree on some puzzles. Solvers may not.
        is_opinion = row["status"] == "wrong" and scale != "solver" and int(row["agreed"]) > 0
        status = "differs" if is_opinion else row["status"]
        yield Result(scale, row["name"], status, ours_micros, theirs_micros, ratio, net_ratio, agreement, row["note"])


def cpu_seconds(call: list[str], output: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with output.open("wb") as file:
        subprocess.run(call, check=True, stdout=file)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def against_tdoku(args: argparse.Namespace, corpus: Path, count: int) -> Result:
    """It prints no solutions, so `profile` cannot run it. Its figure leaves out reading and writing; ours does not."""
    solve = [args.sudorate, "solve", "--quiet", "--threads", "1", str(corpus)]
    benchmark = [args.tdoku, "-r", "0", "-s", "tdoku", "-n", str(count), "-w", "1", "-t", "2", str(corpus)]
    ours, theirs = [], []
    for _ in range(args.rounds):
        ours.append(cpu_seconds(solve, corpus.with_name("solutions.csv")) * 1e6 / count)
        table = subprocess.run(
            benchmark, check=True, capture_output=True, text=True, timeout=float(args.timeout)
        ).stdout
        rate = re.search(r"^\|tdoku[^|]*\|\s*([\d,.]+)\s*\|", table, re.MULTILINE)
        if not rate:
            return Result("solver", "tdoku", "wrong", note="its table has no row for tdoku")
        theirs.append(1e6 / float(rate[1].replace(",", "")))
    ratios = [their / our for their, our in zip(theirs, ours, strict=True)]
    ratio = f"{figure(sum(theirs) / sum(ours))} (rounds: {figure(min(ratios))} to {figure(max(ratios))})"
    note = "timed by itself, in memory and by the wall clock"
    return Result("solver", "tdoku", "ok", statistics.median(ours), statistics.median(theirs), ratio, note=note)


def show(results: list[Result]) -> None:
    table = [["scale", "peer", "status", "our µs", "its µs", "ratio (95%)", "net of start-up", "agreement"]]
    for row in results:
        times = ["-" if micros is None else figure(micros) for micros in (row.ours, row.theirs)]
        table.append([row.scale, row.name, row.status, *times, row.ratio, row.net_ratio, row.agreement])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        print("  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip())
    for row in results:
        if row.note:
            print(f"{row.name}: {row.note}")


def main() -> int:
    args = arguments()
    rivals, chosen = list(peers(args)), puzzles(args)
    if not rivals and not args.tdoku:
        sys.exit("name at least one peer; see --help")
    if not chosen:
        sys.exit(f"no puzzle was taken from {args.corpus}")
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "puzzles.txt")
        corpus.write_text("\n".join(chosen) + "\n")
        for scale in dict.fromkeys(peer.scale for peer in rivals):
            results += by_profile(args, corpus, scale, [peer for peer in rivals if peer.scale == scale])
        if args.tdoku:
            results.append(against_tdoku(args, corpus, len(chosen)))
    print(f"{args.corpus.name}: {len(chosen):,} puzzles; rounds: {args.rounds}; CPU time a puzzle")
    show(results)
    return 0 if all(result.status in ("ok", "differs") for result in results) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        sys.exit(f"compare-peers: {error}")
