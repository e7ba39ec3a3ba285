"""Plays the computer's levels against each other, and prints the results as a table.

Every game is seeded and every search ends on its steps, never on the clock, so a run gives the
same wins on any machine. The stronger level takes each seat in turn.
"""

import argparse
import json
from collections import Counter
from math import inf
from random import Random
from time import process_time
from typing import Any

from hexzones.ai import choose
from hexzones.games import Game, Match, new_game

GAMES: dict[str, dict[str, Any]] = {
    "hexzones": {},
    "connect4": {},
    "othello": {},
    "hexammon": {"rows": 5, "columns": 5, "maxMoves": 10},
}
PAIRINGS = ("hard:random", "hard:medium", "medium:easy", "easy:random")


def play(
    game: Game[Any, Any], levels: list[str], seed: str
) -> tuple[int | None, list[list[float]]]:
    """The winner, and by seat the processor seconds of each move."""
    match, rng = Match.start(game, seed), Random(seed)
    times: list[list[float]] = [[] for _ in levels]
    while (seat := match.turn) is not None:
        started = process_time()
        match = match.play(choose(game, match.position, levels[seat], rng=rng, seconds=inf))
        times[seat].append(process_time() - started)
    assert match.outcome is not None
    return match.outcome.winner, times


def measure(kind: str, pairing: str, args: argparse.Namespace) -> str:
    game = new_game(kind, GAMES.get(kind) if args.options is None else args.options)
    level, opponent = pairing.split(":")
    results: Counter[str] = Counter()
    thinking: list[float] = []
    for number in range(args.games):
        seat = 0 if args.first_seat else number % game.seats
        levels = [level if other == seat else opponent for other in range(game.seats)]
        winner, times = play(game, levels, f"{args.seed}/{kind}/{pairing}/{number}")
        results["drawn" if winner is None else "won" if winner == seat else "lost"] += 1
        thinking += times[seat]
    mean, longest = 1000 * sum(thinking) / len(thinking), 1000 * max(thinking)
    return (
        f"| {kind} | {level} | {opponent} | {results['won']} | {results['drawn']} "
        f"| {results['lost']} | {mean:.0f} | {longest:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(GAMES), metavar="KIND")
    parser.add_argument("--games", type=int, default=100, help="games per pairing (100)")
    parser.add_argument("--pairings", nargs="+", default=PAIRINGS, metavar="LEVEL:LEVEL")
    parser.add_argument("--options", type=json.loads, help="the game's options, as JSON")
    parser.add_argument(
        "--first-seat", action="store_true", help="never change seats, to see how fair a game is"
    )
    parser.add_argument("--seed", default="strength")
    args = parser.parse_args()
    print("| Game | Level | Against | Won | Drawn | Lost | Mean ms a move | Longest ms |")
    print("| --- | --- | --- | --: | --: | --: | --: | --: |")
    for kind in args.kinds:
        for pairing in args.pairings:
            print(measure(kind, pairing, args), flush=True)


if __name__ == "__main__":
    main()
