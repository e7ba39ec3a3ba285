"""Two bots play each other on this machine, with no server."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from hexzones.bot import lines
from hexzones.bot.faults import Fault
from hexzones.bot.local_game import LocalGame
from hexzones.bot.narrator import Narrator
from hexzones.bot.player import Player, as_player
from hexzones.bot.position import Bot, Position
from hexzones.games import Game, Match

_AHEAD = 4
"""How many games each further table may get ahead of one that is slow to finish."""


class Played(NamedTuple):
    """`first` and `winner` are places in the list of bots. A `fault` is the loser's."""

    first: int
    winner: int | None
    match: Match
    fault: Fault | None = None


async def play_locally(
    bots: Sequence[Bot | Player],
    rules: Game[Any, Any],
    games: int,
    seconds: float,
    random_moves: int = 0,
) -> AsyncIterator[Played]:
    """The bots change seats after each game, and play each opening from both sides."""
    table = [as_player(bot) for bot in bots]
    for game in islice(_openings(table, rules, random_moves), max(games, 0)):
        await _play(table, game, seconds)
        yield Played(game.first, game.winner, game.match, game.fault)


async def play_at_tables(
    tables: Sequence[Sequence[Player]],
    rules: Game[Any, Any],
    games: int,
    seconds: float,
    random_moves: int = 0,
) -> AsyncGenerator[LocalGame]:
    """As `play_locally`, at several tables at once, each with its own copies of the two bots.

    Games come in the order that they began, or short ones would be overcounted on an early stop.
    """
    free: asyncio.Queue[Sequence[Player]] = asyncio.Queue()
    for table in tables:
        free.put_nowait(table)

    async def play(game: LocalGame) -> LocalGame:
        table = await free.get()
        await _play(table, game, seconds)
        free.put_nowait(table)
        return game

    begun: deque[asyncio.Task[LocalGame]] = deque()
    try:
        for game in islice(_openings(tables[0], rules, random_moves), games):
            begun.append(asyncio.create_task(play(game)))
            if len(begun) > _AHEAD * (len(tables) - 1):
                yield await begun.popleft()
        while begun:
            yield await begun.popleft()
    finally:
        for task in begun:
            task.cancel()
        await asyncio.gather(*begun, return_exceptions=True)


def _openings(bots: Sequence[Player], rules: Game[Any, Any], moves: int) -> Iterator[LocalGame]:
    """A bot remembers its last game, so no two games with secrets share a deal or an opening."""
    names, rng = tuple(bot.name for bot in bots), Random()
    for firsts in cycle([(0,), (1,)] if rules.has_secrets else [(0, 1)]):
        start = Match.start(rules, secrets.token_hex(16))
        alike = [LocalGame(first, names, start) for first in firsts]
        for _ in range(moves):
            move = rng.choice(rules.legal(alike[0].match.position))
            if alike[0].match.play(move).turn is None:
                break
            for game in alike:
                game.play(move)
        yield from alike


async def _play(bots: Sequence[Player], game: LocalGame, seconds: float) -> None:
    loop, rules = asyncio.get_running_loop(), game.match.game
    seated = bots[game.first], bots[1 - game.first]
    narrators = [Narrator(bot, has_secrets=rules.has_secrets) for bot in seated]

    def narrate() -> None:
        for own_seat, narrator in enumerate(narrators):
            narrator.tell_all(game.moves_known_to(own_seat))

    for own_seat, bot in enumerate(seated):
        await bot.begin(rules, own_seat)
    narrate()
    while (seat := game.match.turn) is not None and game.fault is None:
        position = Position(rules, game.match.view(seat), monotonic() + seconds)
        state = partial(game.state, lines.milliseconds(position))
        flag = loop.create_future()
        timer = loop.call_later(seconds, flag.set_result, None)
        try:
            game.play(await seated[seat].move(position, state, asyncio.shield(flag)))
        except Fault as fault:
            game.fault = fault
        finally:
            timer.cancel()
        narrate()
    for bot in seated:
        await bot.over(game.result["winner"])
