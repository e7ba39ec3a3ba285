"""Plays the computer's levels against each other, and prints the results as a table.

Every game is seeded, and the stronger level takes each seat in turn. Without --seconds every search
ends on its steps, so a run gives the same wins on any machine.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from math import inf
from random import Random
from time import process_time
from typing import Any

from hexzones.ai import choose, simulator
from hexzones.games import Match, new_game

GAMES: dict[str, dict[str, Any]] = {
    "hexzones": {},
    "connect4": {},
    "othello": {},
    "hexammon": {"rows": 5, "columns": 5, "maxMoves": 10},
    "chess": {},
    "draughts": {},
    "go": {},
}
PAIRINGS = ("hard:random", "hard:medium", "medium:easy", "easy:random")


def think_in_processor_time() -> None:
    """So that a busy machine does not weaken a search."""
    setattr(simulator, "monotonic", process_time)  # noqa: B010


def play(kind: str, pairing: str, args: argparse.Namespace, number: int) -> tuple[str, list[float]]:
    """The first level's result, and the processor seconds of each of its moves."""
    game = new_game(kind, GAMES.get(kind) if args.options is None else args.options)
    level, opponent = pairing.split(":")
    own = 0 if args.first_seat else number % game.seats
    seed = f"{args.seed}/{kind}/{pairing}/{number}"
    match, rng, times = Match.start(game, seed), Random(seed), []
    while (seat := match.turn) is not None:
        started, player = process_time(), level if seat == own else opponent
        match = match.play(choose(game, match.position, player, rng=rng, seconds=args.seconds))
        if seat == own:
            times.append(process_time() - started)
    assert match.outcome is not None
    return {own: "won", None: "drawn"}.get(match.outcome.winner, "lost"), times


def measure(kind: str, pairing: str, args: argparse.Namespace, jobs: Executor) -> str:
    games = list(jobs.map(partial(play, kind, pairing, args), range(args.games)))
    results = Counter(result for result, _ in games)
    thinking = [seconds for _, times in games for seconds in times]
    mean, longest = 1000 * sum(thinking) / len(thinking), 1000 * max(thinking)
    level, opponent = pairing.split(":")
    return (
        f"| {kind} | {level} | {opponent} | {results['won']} | {results['drawn']} "
        f"| {results['lost']} | {len(thinking) / args.games:.0f} | {mean:.0f} | {longest:.0f} |"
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
    parser.add_argument("--seconds", type=float, default=inf, help="of processor time for a move")
    parser.add_argument("--jobs", type=int, default=1, help="games at once (1)")
    parser.add_argument("--seed", default="strength")
    args = parser.parse_args()
    print("| Game | Level | Against | Won | Drawn | Lost | Moves | Mean ms a move | Longest ms |")
    print("| --- | --- | --- | --: | --: | --: | --: | --: | --: |")
    with ProcessPoolExecutor(args.jobs, initializer=think_in_processor_time) as jobs:
        for kind in args.kinds:
            for pairing in args.pairings:
                print(measure(kind, pairing, args, jobs), flush=True)


if __name__ == "__main__":
    main()
