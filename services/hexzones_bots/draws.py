"""Whether a computer takes a draw: it does unless it expects to come out ahead."""

from random import Random
from statistics import fmean
from time import monotonic
from typing import Any

from hexzones.ai import choose
from hexzones.ai.simulator import payoff
from hexzones.games import Game

_PLIES_AHEAD = 6
_PLAYOUTS = 200
_LEVEL_GAME = 0.05


def accepts_draw(game: Game[Any, Any], position: Any, seat: int, seconds: float) -> bool:
    """In a game with secrets, `position` is the seat's view, so each playout samples it."""
    rng, deadline = Random(), monotonic() + seconds
    for _ in range(0 if game.has_secrets else _PLIES_AHEAD):
        if game.turn(position) is not None:
            move = choose(game, position, "hard", rng=rng, seconds=seconds / (_PLIES_AHEAD + 2))
            position = game.apply(position, move, rng)
    is_judged = game.turn(position) is not None and not game.has_secrets
    outlook = game.evaluate(position, seat) if is_judged else None
    if outlook is None:
        payoffs = [_play_out(game, position, seat, rng)]
        while len(payoffs) < _PLAYOUTS and monotonic() < deadline:
            payoffs.append(_play_out(game, position, seat, rng))
        outlook = fmean(payoffs)
    return outlook <= _LEVEL_GAME


def _play_out(game: Game[Any, Any], position: Any, seat: int, rng: Random) -> float:
    if game.has_secrets:
        position = game.sample(position, seat, rng)
    while (outcome := game.outcome(position)) is None:
        position = game.apply(position, rng.choice(game.candidates(position)), rng)
    return payoff(outcome, seat)
