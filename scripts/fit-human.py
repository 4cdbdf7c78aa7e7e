#!/usr/bin/env python3
"""Fit the human scale to a table of players' times, and write the file that --human-model takes.

The fit minimises the relative error of the predicted times, with Huber's loss so that a few very slow games count for
little, and with no coefficient below zero. Its figures come from cross-validation: no puzzle helps to predict itself.
"""

import argparse
import csv
import io
import math
import random
import statistics
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

EXAMPLES = """examples:
  scripts/fit-human.py times.csv --time mean_seconds -o players.toml
  sudorate rate puzzles.txt --human-model players.toml"""
FEATURES = ("cells", "search", "stalled", "technique")
# An error in the logarithm of a time counts in full up to this, and ever less beyond.
HUBER = 0.25
FOLDS = 10
FEWEST_PUZZLES = 30


@dataclass(frozen=True)
class Game:
    puzzle: str
    features: tuple[float, ...]
    seconds: float
    er: float
    built_in: float


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("table", type=Path, help="CSV or TSV with a header, and a row for each puzzle or for each game")
    add("--puzzle", default="puzzle", metavar="COLUMN", help="the column of puzzles [default: puzzle]")
    add("--time", default="mean_seconds", metavar="COLUMN", help="the column of seconds [default: mean_seconds]")
    add("--sudorate", default="sudorate", metavar="PROGRAM", help="[default: the one on the PATH]")
    add("-o", "--output", type=Path, metavar="FILE", help="[default: standard output]")
    return parser.parse_args()


def read_times(args: argparse.Namespace) -> list[tuple[str, float]]:
    text = args.table.read_text(encoding="utf-8-sig")
    table = csv.DictReader(io.StringIO(text), delimiter=max("\t,;", key=text.partition("\n")[0].count), restval="")
    for column in args.puzzle, args.time:
        if column not in (table.fieldnames or []):
            raise ValueError(f"{args.table} has no column {column!r}; --puzzle and --time name others")
    times, untimed = [], 0
    for row in table:
        # An app's log has no time for a game that was given up.
        if not row[args.time].strip():
            untimed += 1
            continue
        try:
            seconds = float(row[args.time])
        except ValueError:
            seconds = math.nan
        if not 0 < seconds < math.inf:
            raise ValueError(f"line {table.line_num}: {row[args.time]!r} is not a positive number of seconds")
        times.append((row[args.puzzle], seconds))
    if untimed:
        print(f"left out: {untimed} without a time", file=sys.stderr)
    return times


def rate(program: str, times: list[tuple[str, float]]) -> list[Game]:
    """Leaves out, and counts, the rows that have no prediction."""
    table = io.StringIO()
    csv.writer(table).writerows([("puzzle", "time"), *times])
    call = [program, "rate", "--quiet", "--scale", "human", "--keep", "--column", "puzzle", "-"]
    rated = subprocess.run(call, input=table.getvalue(), check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = list(csv.DictReader(io.StringIO(rated)))
    for status, count in Counter(row["status"] for row in rows if row["status"] != "ok").items():
        print(f"left out: {count} with the status {status}", file=sys.stderr)
    games = []
    for row in rows:
        if row["status"] == "ok" and int(row["clues"]) < 81:
            er = float(row["er"])
            technique = 2 ** (math.floor(2 * er) / 2) - 1
            features = (81 - int(row["clues"]), int(row["human_search"]), int(row["human_stalled"]), technique)
            games.append(Game(row["puzzle"], features, float(row["time"]), er, float(row["human_seconds"])))
    return games


def predict(model: list[float], game: Game) -> float:
    return max(1.0, sum(coefficient * feature for coefficient, feature in zip(model, game.features, strict=True)))


def fit(games: list[Game]) -> list[float]:
    """Gauss-Newton steps on the logarithm of the time. Each is a least-squares problem, solved a coefficient at a time."""
    terms = range(len(FEATURES))
    model = [statistics.median(game.seconds / game.features[0] for game in games)] + [0.0] * (len(FEATURES) - 1)
    for _ in range(30):
        products, targets = [[0.0 for _ in terms] for _ in terms], [0.0 for _ in terms]
        for game in games:
            predicted = predict(model, game)
            error = math.log(game.seconds / predicted)
            weight = HUBER / max(HUBER, abs(error))
            slopes = [feature / predicted for feature in game.features]
            for one in terms:
                targets[one] += weight * slopes[one] * (1 + error)
                for other in terms:
                    products[one][other] += weight * slopes[one] * slopes[other]
        step = list(model)
        for one in [one for one in terms if products[one][one] > 0] * 300:
            rest = sum(products[one][other] * step[other] for other in terms if other != one)
            step[one] = max(0.0, (targets[one] - rest) / products[one][one])
        # Half steps keep every prediction above zero.
        model = [(old + new) / 2 for old, new in zip(model, step, strict=True)]
    return model


def cross_validate(games: list[Game]) -> list[float]:
    """All games of one puzzle are in the same fold."""
    puzzles = sorted({game.puzzle for game in games})
    random.Random(0).shuffle(puzzles)
    fold_of = {puzzle: index % FOLDS for index, puzzle in enumerate(puzzles)}
    models = [fit([game for game in games if fold_of[game.puzzle] != fold]) for fold in range(FOLDS)]
    return [predict(models[fold_of[game.puzzle]], game) for game in games]


def ranks(values: list[float]) -> list[float]:
    last = {value: place for place, value in enumerate(sorted(values))}
    counts = Counter(values)
    return [last[value] - (counts[value] - 1) / 2 for value in values]


def correlation(predicted: list[float], games: list[Game]) -> str:
    try:
        return f"{statistics.correlation(ranks(predicted), ranks([game.seconds for game in games])):.3f}"
    except statistics.StatisticsError:
        return "undefined"


def figures(predicted: list[float], games: list[Game]) -> str:
    error = statistics.median(abs(time / game.seconds - 1) for time, game in zip(predicted, games, strict=True))
    return f"rank correlation {correlation(predicted, games)}, median error {error:.0%}"


def main() -> None:
    args = arguments()
    if args.output and args.output.exists() and args.output.samefile(args.table):
        raise ValueError(f"{args.output} is the table itself")
    games = rate(args.sudorate, read_times(args))
    count = len({game.puzzle for game in games})
    if count < FEWEST_PUZZLES:
        raise ValueError(f"a fit needs {FEWEST_PUZZLES} puzzles with one solution, and there are {count}")
    model = fit(games)
    summary = f"{count:,} puzzles; {FOLDS}-fold cross-validation: {figures(cross_validate(games), games)}"
    print(summary, file=sys.stderr)
    print(f"the built-in model: {figures([game.built_in for game in games], games)}", file=sys.stderr)
    print(f"ER alone: rank correlation {correlation([game.er for game in games], games)}", file=sys.stderr)
    lines = [f"# Fitted to {summary}.", "format = 1", "", "[seconds]"]
    for name, coefficient in zip(FEATURES, model, strict=True):
        lines.append(f"{name} = {round(coefficient, 4)}")
        if round(coefficient, 4) == 0:
            print(f"these times give {name} no weight, so the model will not rise with it", file=sys.stderr)
    text = "\n".join(lines) + "\n"
    if args.output:
        args.output.write_text(text, encoding="utf-8")
    else:
        sys.stdout.write(text)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, csv.Error, subprocess.SubprocessError) as error:
        sys.exit(f"fit-human: {error}")
