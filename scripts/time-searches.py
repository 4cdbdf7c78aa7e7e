#!/usr/bin/env python3
"""Time generate, derive and climb on one thread, as CPU time of the whole process, and print a table.

Ratios come from alternating runs. Every output is checked outside the timing.
"""

import argparse
import csv
import io
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PEERS = [
    [b for b in range(81) if a // 9 == b // 9 or a % 9 == b % 9 or (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3)]
    for a in range(81)
]


@dataclass(frozen=True)
class Program:
    path: str

    def timed(self, *call: str | Path) -> tuple[float, str]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([self.path, *map(str, call), "-qj1"], check=True, stdout=subprocess.PIPE, text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout

    def column(self, name: str, *call: str | Path) -> list[str]:
        return [row[name] for row in csv.DictReader(io.StringIO(self.timed(*call)[1]))]

    def ratio(self, rounds: int, first: Sequence[str | Path], second: Sequence[str | Path], per: int = 1) -> str:
        ratios = [self.timed(*first)[0] / per / self.timed(*second)[0] for _ in range(rounds)]
        return f"{statistics.median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})"


def saved(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def one_swap_away(puzzle: str) -> list[str]:
    """Every grid with a clue taken away and one added that clashes with no other."""
    grids = []
    for gone in (cell for cell in range(81) if puzzle[cell] != "."):
        rest = puzzle[:gone] + "." + puzzle[gone + 1 :]
        for cell in (cell for cell in range(81) if rest[cell] == "."):
            digits = set("123456789") - {rest[peer] for peer in PEERS[cell]} - {puzzle[cell]}
            grids += [rest[:cell] + digit + rest[cell + 1 :] for digit in sorted(digits)]
    return grids


def easy_puzzles(ours: Program) -> None:
    call = ("generate", "-n1000", "--symmetry=rotate-180", "--clues=36-40", "--where=level == easy")
    seconds, text = ours.timed(*call)
    assert len(text.split()) == 1000 and all(36 <= 81 - puzzle.count(".") <= 40 for puzzle in text.split())
    print(f"| 1,000 symmetric easy puzzles with 36 to 40 clues | {seconds:.3f} s |")


def patterns(ours: Program, folder: Path, count: int) -> None:
    times = []
    for symmetry in ("rotate-180", "mirror", "diagonal", "rotate-90", "both-axes", "both-diagonals", "full"):
        for pattern in ours.timed("generate", f"-n{count}", f"--symmetry={symmetry}", "--where=clues == 24")[1].split():
            seconds, text = ours.timed("generate", "-n100", f"--pattern={pattern}")
            assert len(set(ours.column("canonical", "canon", saved(folder / "filled.txt", text)))) == 100
            times.append(seconds)
    summary = f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
    print(f"| 100 puzzles on each of {len(times)} symmetric patterns of 24 clues | {summary} |")


def isomorphs(ours: Program, folder: Path, rounds: int) -> None:
    puzzles = saved(folder / "many.txt", ours.timed("generate", "-n20000")[1] * 10)
    for count, more in ((1, []), (1, ["--with=solution"]), (10, ["--with=solution"])):
        call = ["derive", f"--isomorphs={count}", *more]
        cost = ours.ratio(rounds, [*call, puzzles], ["solve", puzzles], count)
        print(f"| An isomorph of `{' '.join(call)}`, over a `solve` | {cost} |")


def neighbours(ours: Program, folder: Path, rounds: int, name: str, puzzles: list[str]) -> None:
    grids = saved(folder / "grids.txt", "".join(f"{grid}\n" for puzzle in puzzles for grid in one_swap_away(puzzle)))
    call = ("derive", "--neighbours=1,1", saved(folder / "parents.txt", "\n".join(puzzles)))
    solved = csv.DictReader(io.StringIO(ours.timed("solve", grids)[1]))
    assert sorted(ours.timed(*call)[1].split()) == sorted(row["puzzle"] for row in solved if row["status"] == "ok")
    gain = ours.ratio(rounds, ["solve", grids], call)
    print(f"| `solve` on all {{-1+1}} grids of {name}, over `derive --neighbours 1,1` | {gain} |")


def hunt(ours: Program, earlier: Program | None, folder: Path, deep: list[str]) -> None:
    starts = saved(folder / "starts.txt", "\n".join(deep[:8]))
    seconds, text = ours.timed("climb", starts, "--by=depth", "-n200")
    found = saved(folder / "found.txt", text)
    assert ours.column("depth", "rate", found, "--scale=depth", "--where=minimal") == ["3"] * 200
    print(f"| New minimal puzzles of depth 3 from `climb --by depth` | {200 / seconds:.0f} a second |")
    if earlier:
        by_er = 20 / earlier.timed("climb", starts, "--where=depth == 3", "-n20")[0]
        print(f"| That rate over the other build's `climb --where 'depth == 3'` | {200 / seconds / by_er:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sudorate", type=Program)
    parser.add_argument("--deep", type=Path, help="puzzles of depth 3, one a line, to climb from")
    parser.add_argument("--against", type=Program, help="a build whose climb steers by ER")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--patterns", type=int, default=3, help="how many of each symmetry")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        ours, folder = args.sudorate, Path(name)
        print("| Job | Figure |\n| --- | --- |")
        easy_puzzles(ours)
        isomorphs(ours, folder, args.rounds)
        neighbours(ours, folder, args.rounds, "100 generated puzzles", ours.timed("generate", "-n100")[1].split())
        if args.deep:
            deep = [line[:81].replace("0", ".") for line in args.deep.read_text().splitlines()]
            neighbours(ours, folder, args.rounds, "50 puzzles of depth 3", deep[:50])
            hunt(ours, args.against, folder, deep)
        patterns(ours, folder, args.patterns)


if __name__ == "__main__":
    main()
