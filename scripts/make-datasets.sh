#!/usr/bin/env bash
# Remakes the files of datasets/, byte for byte, from seeds alone.
#
# Usage: scripts/make-datasets.sh [SUDORATE [FOLDER]]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
sudorate=${1:-$root/target/release/sudorate}
folder=${2:-$root/datasets}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The puzzles of one climb are related, so there are several, each from its own starts.
for seed in 1 2 3 4 5; do
    "$sudorate" generate -q --seed "$seed" --count 4 --where 'er >= 8.8' |
        "$sudorate" climb -q --seed "$seed" --count 42 --width 4 --where '9.5 <= er <= 10.4' --scale se,depth \
            -o "$work/climb$seed.csv"
done
# Only the first header stays. The columns are puzzle, clues, er, ep, ed, se_rule and depth.
awk 'NR == 1 || FNR > 1' "$work"/climb?.csv | cut -d, -f3,5-10 >"$work/hard.csv"

{
    echo "# Puzzles made by this project, over all difficulties. See datasets/README.md."
    # The quotas give the rarer ratings more than their natural share, but for the dearest.
    "$sudorate" generate -q --seed 100 \
        --band 1500:1.0-1.9 --band 1900:2.0-2.9 --band 700:3.0-3.9 --band 1100:4.0-4.9 --band 400:5.0-5.9 \
        --band 1000:6.0-6.9 --band 1600:7.0-7.9 --band 680:8.0-8.9 --band '115:er >= 9' | cut -c1-81
    "$sudorate" generate -q --seed 101 --count 1000 --symmetry rotate-180
    awk -F, 'NR > 1 && $3 < 10 && !seen[$3]++ && ++taken <= 5 { print $1 }' "$work/hard.csv"
} >"$work/sample.txt"

# The suite of `profile`. Its hardest group is hard.csv.
mkdir "$work/suite"
puzzles() { "$sudorate" generate -q --count 200 "$@" | cut -c1-81; }
puzzles --seed 200 --where 'er < 2' >"$work/suite/easy.txt"
puzzles --seed 201 >"$work/suite/ordinary.txt"
puzzles --seed 202 --where 'clues <= 21' >"$work/suite/fewest-clues.txt"
# A minimal puzzle less its first clue has many solutions.
puzzles --seed 203 | sed 's/[1-9]/./' >"$work/suite/many-solutions.txt"
# A puzzle has no solution with a false clue added: the first that clashes with no other.
puzzles --seed 204 --where 'er >= 7' | "$sudorate" solve -q | awk -F, '
    function sees(a, b) {
        return int(a / 9) == int(b / 9) || a % 9 == b % 9 || (int(a / 27) == int(b / 27) && int(a % 9 / 3) == int(b % 9 / 3))
    }
    function is_free(cell, digit,    other) {
        for (other = 0; other < 81; other++) if (substr($2, other + 1, 1) == digit && sees(cell, other)) return 0
        return substr($2, cell + 1, 1) == "." && substr($4, cell + 1, 1) != digit
    }
    NR > 1 {
        for (try = 0; !is_free(int(try / 9), try % 9 + 1); try++) continue
        print substr($2, 1, int(try / 9)) (try % 9 + 1) substr($2, int(try / 9) + 2)
    }' >"$work/suite/no-solution.txt"

mkdir -p "$folder"
cp -R "$work/hard.csv" "$work/sample.txt" "$work/suite" "$folder"
