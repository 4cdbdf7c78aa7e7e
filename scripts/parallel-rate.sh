#!/usr/bin/env bash
# Rates a corpus on a list of hosts with GNU parallel, and merges the shards.
set -euo pipefail

usage() {
    cat <<'END'
usage: parallel-rate.sh [-n SHARDS] HOSTS INPUT OUTPUT [RATE_OPTION]...

  -n  the number of shards (8); a few for each host lets the fast hosts take more

HOSTS is a file with an ssh login on each line, or `:` for this machine. Each host does one shard at a time, on all its
cores, and must see the working directory under the same path. SUDORATE names the program, if it is not on every host's
PATH. Shards and a job log go to OUTPUT.shards/. Running the same command again finishes whatever is unfinished.

example: parallel-rate.sh -n 32 hosts.txt puzzles.txt ratings.csv --scale se,depth
END
}

# A failed shard is tried again, on another host if there is one, and resumes there.
readonly TRIES=3

# Words for any POSIX shell, whatever characters they hold.
quoted() {
    local word quote="'\\''"
    for word; do
        printf "'%s' " "${word//\'/"$quote"}"
    done
}

shards=8
[[ ${1-} == --help ]] && usage && exit
while getopts n:h flag; do
    case $flag in
    n) shards=$OPTARG ;;
    h) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
done
shift $((OPTIND - 1))
if (($# < 3)) || [[ ! $shards =~ ^[1-9][0-9]*$ ]]; then
    usage >&2
    exit 2
fi
hosts=$1 input=$2 output=$3 program=${SUDORATE:-sudorate}
shift 3
[[ $input == -* ]] && input=./$input
[[ $output == -* ]] && output=./$output
[[ $hosts == /* ]] || hosts=$PWD/$hosts
for file in "$hosts" "$input"; do
    [[ -f $file && -r $file ]] || { echo "parallel-rate.sh: cannot read $file" >&2 && exit 1; }
done
mkdir -p "$output.shards"

# The names end as the output's does, since the ending chooses the format.
files=()
for ((shard = 1; shard <= shards; shard++)); do
    files+=("$output.shards/$shard-${output##*/}")
done

# The commands are quoted for sh. Left alone, parallel runs them with each host's $SHELL, and reports success if that is unset.
export PARALLEL_SHELL=/bin/sh

# Whole commands go in on standard input, where parallel expands no braces in file names or options.
for ((shard = 1; shard <= shards; shard++)); do
    printf 'cd %s&& %s\0' "$(quoted "$PWD")" \
        "$(quoted "$program" rate "$input" --shard "$shard/$shards" --resume --quiet --output "${files[shard - 1]}" "$@")"
done | parallel --null --sshloginfile "$hosts" --jobs 1 --retries "$TRIES" --joblog "$output.shards/jobs.log" || {
    echo "parallel-rate.sh: some shards failed; see $output.shards/jobs.log, then run the same command again" >&2
    exit 1
}

exec "$program" merge "${files[@]}" --output "$output"
