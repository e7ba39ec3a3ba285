"""Counts the Othello problems in which hard finds a best move."""

import argparse
import re
from pathlib import Path
from random import Random
from time import process_time

from bench.strength import think_in_processor_time
from hexzones.ai import choose
from hexzones.games import new_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="as Edax's: `BOARD X; G8:+18; H1:+12;` a line")
    parser.add_argument("--seconds", type=float, default=0.8, help="of processor time a move (0.8)")
    args = parser.parse_args()
    think_in_processor_time()
    game, losses, started = new_game("othello"), [], process_time()
    for line in filter(str.strip, args.file.read_text().splitlines()):
        discs = [sum(1 << i + i // 8 for i in range(64) if line[i] == mark) for mark in "XO"]
        position = game.load([*(f"{mask:x}" for mask in discs), "XO".index(line[65]), None])
        values = {move: int(lead) for move, lead in re.findall(r"(\w\d):([-+]\d+)", line.lower())}
        move = choose(game, position, "hard", rng=Random(0), seconds=args.seconds)
        losses.append(max(values.values()) - values[move])
    print(f"A best move in {losses.count(0)} of {len(losses)}; {sum(losses)} discs lost in all.")
    print(f"{(process_time() - started) / len(losses):.2f} s a move.")


if __name__ == "__main__":
    main()
