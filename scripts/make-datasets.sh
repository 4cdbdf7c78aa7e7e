#!/usr/bin/env bash
# Remakes datasets/hard.csv and datasets/sample.txt, byte for byte, from seeds alone.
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

mkdir -p "$folder"
cp "$work/hard.csv" "$work/sample.txt" "$folder"
