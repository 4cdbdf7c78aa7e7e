#!/usr/bin/env python3
"""Estimate how many cores a command can use, on Linux, from the CPU time of each of its threads.

Workers share their work out, but any other thread does its own alone. So the workers' time, divided by that of the
busiest other thread, is the most cores that a run can keep busy. Use an input that takes some seconds:

    scripts/thread-ceilings.py -- sudorate solve -q puzzles.txt -o solved.csv

The command's standard output is thrown away.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# A thread's time since the last look is lost when it ends.
SECONDS_BETWEEN_LOOKS = 0.01
# A thread that took fewer seconds is not listed.
IDLE = 0.001


@dataclass(frozen=True)
class Thread:
    name: str
    seconds: float


def look(pid: int) -> dict[int, Thread]:
    """The threads that a process has now, by their ids."""
    threads = {}
    for task in Path(f"/proc/{pid}/task").iterdir():
        try:
            name = "main" if task.name == str(pid) else (task / "comm").read_text().strip()
            threads[int(task.name)] = Thread(name, int((task / "schedstat").read_text().split()[0]) / 1e9)
        except (FileNotFoundError, ProcessLookupError):
            continue
    return threads


def run(command: Sequence[str]) -> list[Thread]:
    threads: dict[int, Thread] = {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        has_ended = False
        while not has_ended:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            # Until it is reaped, an ended process still shows its main thread.
            has_ended = os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
            threads |= look(process.pid)
    if process.returncode != 0:
        print(f"warning: the command ended with status {process.returncode}", file=sys.stderr)
    return list(threads.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--workers", default="worker", metavar="REGEX", help="how the workers' names begin")
    parser.add_argument("command", nargs="+", help="a program and its arguments, after --")
    options = parser.parse_args()
    try:
        threads = run(options.command)
    except OSError as error:
        sys.exit(f"cannot measure {options.command[0]}: {error}")
    workers = [thread for thread in threads if re.match(options.workers, thread.name)]
    serial = [thread for thread in threads if not re.match(options.workers, thread.name) and thread.seconds >= IDLE]
    if not workers or not serial:
        sys.exit(f"need both workers and others, but saw: {', '.join(thread.name for thread in threads)}")
    shared = sum(thread.seconds for thread in workers)
    print("| Thread | CPU time | Cores that it can serve |\n| --- | --- | --- |")
    print(f"| workers ({len(workers)}) | {shared:.3f} s | |")
    for thread in sorted(serial, key=lambda thread: -thread.seconds):
        print(f"| {thread.name} | {thread.seconds:.3f} s | {shared / thread.seconds:.1f} |")


if __name__ == "__main__":
    main()
