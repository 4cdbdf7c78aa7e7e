#!/usr/bin/env bash
# Tests parallel-rate.sh with the real GNU parallel. A stand-in for ssh runs the hosts' commands on this machine.
# usage: test-parallel-rate.sh SUDORATE
set -euo pipefail

program=$(realpath "${1:?usage: test-parallel-rate.sh SUDORATE}")
script=$(realpath "$(dirname "$0")/parallel-rate.sh")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SUDORATE=$program PARALLEL_HOME=$scratch/parallel PARALLEL_SSH=$scratch/ssh
mkdir "$PARALLEL_HOME" "$scratch/a folder"
cd "$scratch/a folder"

# Like ssh, it starts elsewhere with another environment, and joins its words. The host `broken` loses every connection.
cat >"$PARALLEL_SSH" <<'END'
#!/bin/sh
while [ "$1" != -- ]; do host=$1; shift; done
shift
echo "$host" >>"$0.hosts"
[ "$host" != broken ] || exit 255
cd / && exec env -i PATH="$PATH" sh -c "$*"
END
chmod +x "$PARALLEL_SSH"
printf '%s\n' : 1/alpha 1/broken >hosts

# shellcheck disable=SC2016 # The name must reach sudorate as it stands.
input='it'\''s {} {.} {= die =} $(touch expanded).txt'
"$program" solve --demo --quiet | cut -d, -f2 >"$input"
options=(--scale 'se,depth' --max-er 6.5)
"$program" rate "$input" "${options[@]}" --quiet --output single.tsv

"$script" -n 6 hosts "$input" merged.tsv "${options[@]}"
cmp single.tsv merged.tsv
grep -qx alpha "$PARALLEL_SSH.hosts"
grep -qx broken "$PARALLEL_SSH.hosts"
[[ ! -e expanded && ! -e /expanded ]]

# A second run mends a damaged shard.
echo : >hosts
rm merged.tsv
truncate -s 500 merged.tsv.shards/2-merged.tsv
"$script" -n 6 hosts "$input" merged.tsv "${options[@]}"
cmp single.tsv merged.tsv

if "$script" -n 6 hosts "$input" merged.tsv --scale depth 2>refusal; then
    echo "changed options were accepted" >&2
    exit 1
fi
grep -q 'the options differ' refusal
echo "parallel-rate.sh: the merged shards equal a single run"
