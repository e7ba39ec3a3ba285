"""`games.turns`: whose move it is in each of a user's games. It loads no game that rests."""

import asyncio
import math
from contextlib import suppress

from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages.internal import Turn
from hexzones.protocol.messages.slow import GameTurn, GameTurns
from hexzones.protocol.requests import Nothing
from hexzones.protocol.slow_requests import Turns
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_worker import views
from hexzones_worker.documents import LiveGame
from hexzones_worker.store import Store
from hexzones_worker.table import Table

_ASKED_AT_ONCE = 8


async def turn(table: Table, caller: Caller, request: Nothing) -> Turn:
    """`game.<id>.turn`, which the game's owner answers from memory."""
    return table.turn()


class TurnList:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store

    async def of_caller(self, caller: Caller, request: Turns) -> GameTurns:
        self._host.limiter.check(rates.TURNS, caller.user)
        games = await self._store.played_by(caller.user, request.ids, limits.TURNS)
        self._host.limiter.charge(rates.TURNS, caller.user, 1 + len(games))
        turns = await self._store.turns_at_rest(games)
        asking = asyncio.Semaphore(_ASKED_AT_ONCE)

        async def ask(game_id: str) -> None:
            async with asking:
                with suppress(Invalid):  # It cannot be replayed, and has said so.
                    turns[game_id] = await self._host.link.call(uris.game(game_id, "turn"))

        await asyncio.gather(*(ask(game["_id"]) for game in games if game["_id"] not in turns))
        rows = [
            _row(game, turns[game["_id"]], caller.user) for game in games if game["_id"] in turns
        ]
        return {"games": sorted((row for row in rows if row["movers"]), key=_urgency)}


def _row(game: LiveGame, turn: Turn, user: str) -> GameTurn:
    seat = [player["id"] for player in game["players"]].index(user)
    left = dict(zip(turn["movers"], turn["left"] or (), strict=False))
    return {
        **views.listed(game),
        "seq": turn["seq"],
        "movers": turn["movers"],
        "yourTurn": seat in turn["movers"],
        "timeLeft": left.get(seat, min(left.values(), default=None)),
    }


def _urgency(row: GameTurn) -> tuple[bool, float, str]:
    left = math.inf if row["timeLeft"] is None else row["timeLeft"]
    return not row["yourTurn"], left, row["startedAt"]
