"""Runs `hexzones league run` on a class of random tic-tac-toe bots, and measures its memory.

The submissions are the starters of `hexzones bot --new`, a quarter in each language, laid out as
Moodle exports them. Twice a second it sums the resident memory of the command and all that it has
started: the server with its database, the compilers, the sandboxes and the bots. Pages that
processes share are counted for each.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

import hexzones.bot

STARTERS = Path(hexzones.bot.__file__).with_name("starters")
FAULTS = ("crashes", "illegalMoves", "timeouts", "forfeits")


def hand_in(folder: Path, students: int) -> None:
    starters = sorted(filter(Path.is_file, STARTERS.iterdir()))
    for number in range(students):
        starter = starters[number % len(starters)]
        own = folder / f"Student {number + 1}_{1000 + number}_assignsubmission_file_"
        own.mkdir(parents=True)
        (own / starter.name).write_bytes(starter.read_bytes())


def megabytes(pid: int) -> float:
    total = 0
    with suppress(psutil.Error):
        command = psutil.Process(pid)
        for process in (command, *command.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
    return total / 10**6


def measure(students: int, rounds: int, folder: Path) -> None:
    hand_in(folder / "class", students)
    flags = "--kind", "tictactoe", "--rounds", str(rounds), "--out", str(folder / "out")
    command = [sys.executable, "-m", "hexzones", "league", "run", str(folder / "class"), *flags]
    began, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, stdout=sys.stderr) as run:
        while run.poll() is None:
            if (now := megabytes(run.pid)) > peak:
                print(f"Peak so far: {(peak := now):.0f} MB", file=sys.stderr)
            time.sleep(0.5)
    seconds = time.perf_counter() - began
    if run.returncode:
        sys.exit(run.returncode)
    with (folder / "out" / "standings.csv").open(encoding="utf-8-sig") as file:
        faults = sum(int(row[fault]) for row in csv.DictReader(file) for fault in FAULTS)
    games = len((folder / "out" / "games.jsonl").read_bytes().splitlines())
    print(
        f"{students} submissions, {games} games, {faults} lost by a fault: {seconds:.0f} s, "
        f"at most {peak:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=120, help="how many (120)")
    parser.add_argument("--rounds", type=int, default=1, help="games per pair (1)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="hexzones-bench-") as folder:
        measure(args.students, args.rounds, Path(folder))


if __name__ == "__main__":
    main()
