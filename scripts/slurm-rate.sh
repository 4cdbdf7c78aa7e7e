#!/usr/bin/env bash
# Rates a corpus as a Slurm job array, with a merge job that waits for it. The same file is the script of both jobs.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm-rate.sh [-n SHARDS] [-c CPUS] [-s SBATCH_OPTION]... INPUT OUTPUT [RATE_OPTION]...

  -n  the number of array tasks (8)
  -c  the cores for each task (1)
  -s  an option for sbatch, such as --partition=long or --time=4:00:00

The working directory must be on a file system that the nodes share. SUDORATE names the program, if it is not on the
PATH. Shards and logs go to OUTPUT.shards/. Submitting the same command again finishes whatever is unfinished.
Prints the ids of the array and of the merge job.

example: slurm-rate.sh -n 64 -c 16 -s --time=2:00:00 puzzles.txt ratings.csv --scale se,depth
END
}

# A task that keeps being killed, as for lack of memory, must not come back for ever.
readonly MAX_RESTARTS=10
readonly STATUS_KILLED=137

# The name ends as the output's does, since the ending chooses the format.
shard_file() {
    printf '%s.shards/%s-%s' "$1" "$2" "${1##*/}"
}

requeue() {
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
}

run_task() {
    local program=$1 shards=$2 input=$3 output=$4 status=0 out_of_time=
    shift 4
    "$program" rate "$input" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume --threads "${SLURM_CPUS_PER_TASK:-1}" \
        --output "$(shard_file "$output" "$SLURM_ARRAY_TASK_ID")" "$@" &
    local rater=$!
    # Slurm sends USR1 shortly before the time limit, and TERM when it cancels, preempts or requeues the task.
    trap 'out_of_time=yes; kill "$rater"' USR1
    trap 'kill "$rater" 2>/dev/null || true' TERM
    # A trapped signal ends `wait` while the rater is still saving its checkpoint.
    while :; do
        wait "$rater" && status=0 || status=$?
        kill -0 "$rater" 2>/dev/null || break
    done
    if [[ $status != 0 && $out_of_time ]] || ((status == STATUS_KILLED && ${SLURM_RESTART_COUNT:-0} < MAX_RESTARTS)); then
        requeue
    fi
    exit "$status"
}

run_merge() {
    local program=$1 shards=$2 output=$3 files=() shard
    for ((shard = 1; shard <= shards; shard++)); do
        files+=("$(shard_file "$output" "$shard")")
    done
    exec "$program" merge "${files[@]}" --output "$output"
}

submit() {
    local shards=8 cpus=1 options=(--parsable --open-mode=append) flag
    while getopts n:c:s:h flag; do
        case $flag in
        n) shards=$OPTARG ;;
        c) cpus=$OPTARG ;;
        s) options+=("$OPTARG") ;;
        h) usage && exit ;;
        *) usage >&2 && exit 2 ;;
        esac
    done
    shift $((OPTIND - 1))
    if (($# < 2)) || [[ ! $shards =~ ^[1-9][0-9]*$ ]]; then
        usage >&2
        exit 2
    fi
    local input=$1 output=$2 program
    shift 2
    [[ $input == -* ]] && input=./$input
    [[ $output == -* ]] && output=./$output
    program=$(command -v -- "${SUDORATE:-sudorate}") || { echo "slurm-rate.sh: cannot find ${SUDORATE:-sudorate}" >&2 && exit 1; }
    [[ -f $input && -r $input ]] || { echo "slurm-rate.sh: cannot read $input" >&2 && exit 1; }
    mkdir -p "$output.shards"

    local logs=${output//%/%%}.shards array merge
    array=$(sbatch --job-name=sudorate "${options[@]}" --array="1-$shards" --cpus-per-task="$cpus" --requeue \
        --signal=B:USR1@60 --output="$logs/task-%a.log" "$0" --task "$program" "$shards" "$input" "$output" "$@")
    array=${array%%;*}
    merge=$(sbatch --job-name=sudorate-merge "${options[@]}" --dependency="afterok:$array" --kill-on-invalid-dep=yes \
        --output="$logs/merge.log" "$0" --merge "$program" "$shards" "$output")
    echo "$array ${merge%%;*}"
}

case ${1-} in
--task) run_task "${@:2}" ;;
--merge) run_merge "${@:2}" ;;
--help) usage ;;
*) submit "$@" ;;
esac
