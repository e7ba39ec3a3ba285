"""Two bots play each other in this process, with no server."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from hexzones.bot.position import Bot, Position
from hexzones.bot.thinking import Fault, think
from hexzones.games import Game, Match


class Played(NamedTuple):
    """`first` and `winner` are places in the list of bots. A `fault` is the loser's."""

    first: int
    winner: int | None
    match: Match
    fault: Fault | None = None


async def play_locally(
    bots: Sequence[Bot], rules: Game[Any, Any], games: int, seconds: float, random_moves: int = 0
) -> AsyncIterator[Played]:
    """The bots change seats after each game, and play each opening from both sides."""
    for number in range(games):
        first = number % 2
        if first == 0:
            opening = _opening(rules, random_moves)
        yield await _play(bots, first, opening, seconds)


def _opening(rules: Game[Any, Any], moves: int) -> Match:
    match, rng = Match.start(rules, secrets.token_hex(8)), Random()
    for _ in range(moves):
        following = match.play(rng.choice(rules.legal(match.position)))
        if following.turn is None:
            break
        match = following
    return match


async def _play(bots: Sequence[Bot], first: int, match: Match, seconds: float) -> Played:
    loop = asyncio.get_running_loop()
    while (seat := match.turn) is not None:
        position = Position(match.game, match.position, monotonic() + seconds)
        flag = loop.create_future()
        timer = loop.call_later(seconds, flag.set_result, None)
        try:
            match = match.play(await think(bots[seat ^ first], position, asyncio.shield(flag)))
        except Fault as fault:
            return Played(first, 1 - (seat ^ first), match, fault)
        finally:
            timer.cancel()
    winner = match.outcome.winner if match.outcome else None
    return Played(first, None if winner is None else winner ^ first, match)
