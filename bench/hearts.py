"""Seats one of the computer's levels with three of another at hearts, and prints the points.

Every deal is seeded, and the lone player takes each seat in turn. It sees only its own view.
"""

import argparse
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic

from hexzones.ai import choose
from hexzones.games import Match, new_game

PAIRINGS = ("hard:random", "hard:medium", "medium:easy", "easy:random")


def measure(pairing: str, args: argparse.Namespace) -> str:
    game = new_game("hearts")
    level, opponent = pairing.split(":")
    own: list[float] = []
    others: list[float] = []
    longest = 0.0
    for number in range(args.deals):
        seed, lone = f"{args.seed}/{pairing}/{number}", number % game.seats
        match, rng = Match.start(game, seed), Random(seed)
        while (seat := match.turn) is not None and not match.position.sheet:
            started, player = monotonic(), level if seat == lone else opponent
            match = match.play(
                choose(game, match.view(seat), player, rng=rng, seconds=args.seconds)
            )
            longest = max(longest, monotonic() - started)
        points = list(game.scores(match.position))
        own.append(points.pop(lone))
        others.append(fmean(points))
    return f"| {level} | {opponent} | {mean(own)} | {mean(others)} | {1000 * longest:.0f} |"


def mean(points: list[float]) -> str:
    return f"{fmean(points):.1f} ± {1.96 * stdev(points) / sqrt(len(points)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40, help="deals per pairing, 2 or more (40)")
    parser.add_argument("--pairings", nargs="+", default=PAIRINGS, metavar="LEVEL:LEVEL")
    parser.add_argument("--seconds", type=float, default=0.8, help="the limit on a move (0.8)")
    parser.add_argument("--seed", default="strength")
    args = parser.parse_args()
    print("| Level | Against three | Its points a deal | Theirs | Longest ms a move |")
    print("| --- | --- | --: | --: | --: |")
    for pairing in args.pairings:
        print(measure(pairing, args), flush=True)


if __name__ == "__main__":
    main()
