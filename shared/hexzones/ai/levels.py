"""What each level may spend on a move, and which search spends it."""

import sys
from math import inf
from random import Random
from typing import Any, NamedTuple

from hexzones.ai.alphabeta import AlphaBeta
from hexzones.ai.information_sets import InformationSets
from hexzones.ai.montecarlo import MonteCarlo
from hexzones.ai.simulator import Simulator
from hexzones.games import Game
from hexzones.games.optional import movers_of


class Effort(NamedTuple):
    """A step is one move tried. Steps, unlike seconds, give the same play on every machine."""

    slips: float
    """The share of moves that are played at random."""
    depth: int
    steps: int
    playout_steps: int
    """Steps for a game without an evaluation, which are cheaper and tell less."""
    uses_its_time: bool = False
    """Whether alpha-beta goes on past `steps`, when it has a time limit."""


EFFORTS = {
    "easy": Effort(slips=0.4, depth=1, steps=1_000, playout_steps=1_000),
    "medium": Effort(slips=0.05, depth=2, steps=1_000, playout_steps=10_000),
    "hard": Effort(slips=0, depth=64, steps=12_000, playout_steps=100_000, uses_its_time=True),
}
LEVELS = tuple(EFFORTS)


def choose(
    game: Game[Any, Any],
    position: Any,
    level: str,
    *,
    rng: Random | None = None,
    seconds: float = 1.0,
) -> str:
    """A move for the seat to move, at one of `LEVELS` or at `"random"`.

    The search stops at the level's steps or after `seconds`, whichever is first, but `hard`
    counts its steps of alpha-beta only if `seconds` is infinite. Unless the time runs out, the
    same `rng` state gives the same move. It sees only what that seat may see.

    >>> choose(new_game("tictactoe"), "XX.OO....", "hard")
    'c1'
    """
    if level != "random" and level not in EFFORTS:
        raise ValueError(f"There is no level {level!r}; choose from random, {', '.join(LEVELS)}.")
    seat = game.turn(position)
    if seat is None:
        raise ValueError("The game is over.")
    rng = rng or Random()
    if game.has_secrets:
        position = game.observe(position, seat)
    if level == "random":
        return rng.choice(game.legal(position))
    effort, moves = EFFORTS[level], list(game.candidates(position))
    rng.shuffle(moves)
    if len(moves) == 1 or rng.random() < effort.slips:
        return moves[0]
    if game.has_secrets or len(movers_of(game, position)) > 1:
        simulator = Simulator(game, rng, steps=effort.playout_steps, seconds=seconds)
        return InformationSets(simulator, position, seat, rng).best(moves)
    if game.evaluate(position, seat) is None:
        simulator = Simulator(game, rng, steps=effort.playout_steps, seconds=seconds)
        return MonteCarlo(simulator, seat, rng).best(position, moves)
    steps = sys.maxsize if effort.uses_its_time and seconds < inf else effort.steps
    simulator = Simulator(game, rng, steps=steps, seconds=seconds)
    return AlphaBeta(simulator, seat).best(position, moves, effort.depth)
