"""Counts move sequences to a depth, and compares them with the known counts."""

import argparse
import sys
from random import Random
from time import process_time
from typing import Any

from hexzones.games import Game, new_game

KNOWN = {
    "othello": (4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005320),
    "draughts": (7, 49, 302, 1469, 7361, 36768, 179740, 845931),
    "chess": (20, 400, 8902, 197281),
}
"""From depth 1. In Othello a pass is no ply, which first matters at depth 9."""


def perft(game: Game[Any, Any], position: Any, depth: int, rng: Random) -> int:
    moves = game.legal(position)
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.apply(position, move, rng), depth - 1, rng) for move in moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("depth", type=int, nargs="?", default=9, choices=range(1, 10))
    deepest, rng = parser.parse_args().depth, Random()
    for kind, counts in KNOWN.items():
        game = new_game(kind)
        for depth, known in enumerate(counts[:deepest], 1):
            started = process_time()
            count = perft(game, game.start(rng), depth, rng)
            seconds = process_time() - started
            print(f"{kind}, depth {depth}: {count:>9,} in {seconds:.2f} s", flush=True)
            if count != known:
                sys.exit(f"Depth {depth} should have {known:,} sequences.")


if __name__ == "__main__":
    main()
