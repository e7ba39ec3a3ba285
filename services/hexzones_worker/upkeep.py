"""What happens to a game with nobody calling: players come and go, time runs out, it is unloaded.

A game with no clock *rests* while none of its players is online. It then has no owner and costs
nothing, until somebody calls it or it has been idle for too long.
"""

import asyncio
import math
import time
from collections.abc import Callable

from pymongo.errors import PyMongoError

from hexzones.protocol import times, uris
from hexzones.protocol.errors import CallError, Invalid
from hexzones.protocol.messages.internal import AwakeGame
from hexzones_worker import referee
from hexzones_worker.documents import Event
from hexzones_worker.progress import Progress
from hexzones_worker.referee import Step
from hexzones_worker.table import Table

_KEPT_UNUSED_SECONDS = 10
_RETRY_SECONDS = 0.5


def who_is_online(table: Table, game: Progress) -> list[bool]:
    presence = table.worker.presence
    return [
        presence.is_online(user) or (game.seq > 0 and not since and not presence.settled)
        for user, since in zip(table.header.seats, game.away_since, strict=True)
    ]


class Upkeep:
    def __init__(self, table: Table, on_faulty: Callable[[Invalid], object]) -> None:
        """`on_faulty` hears of rules that fail with no caller to tell."""
        self.table, self._on_faulty = table, on_faulty
        self._worker, self._host = table.worker, table.worker.host
        self._timer: asyncio.TimerHandle | None = None
        self.has_unloaded = False
        table.on_commit.append(self._committed)
        table.on_close.append(self._disarm)
        self._arm()
        game = table.log.now
        is_new = game.seq == 1  # The dispatcher announces it, though not to its computers.
        if not game.result and (table.header.computers or not is_new):
            self._announce()
        self.review_presence()

    def review_presence(self) -> None:
        def decide(game: Progress) -> Step | None:
            online = who_is_online(self.table, game)
            if game.result or online == game.online:
                return None
            return Step({"type": "status", "online": online})

        if self.table.is_busy or decide(self.table.log.now):
            self._host.spawn(self.table.act(decide))

    def _committed(self, event: Event) -> None:
        if event["type"] != "move" or "clock" in event or "result" in event:
            self._arm()
        if event["type"] in ("status", "draw"):
            self._announce()

    def _announce(self) -> None:
        """Services leave a game that is paused. This calls them back to see what has changed."""
        header, game = self.table.header, self.table.log.now
        needs_computers = not game.result and (game.status == "running" or game.offers)
        computers = header.computers if needs_computers else []
        awake: AwakeGame = {"id": header.id, "kind": header.kind, "computers": computers}
        self._host.link.publish(uris.GAME_AWAKE, awake, to=[])

    def _until_unloaded(self) -> float:
        header, game = self.table.header, self.table.log.now
        is_resting = game.status == "paused" and all(
            game.away_since[header.seats[user]] for user in header.people
        )
        if game.result or is_resting:
            return self.table.used_at + _KEPT_UNUSED_SECONDS - time.monotonic()
        return math.inf

    def _until_time_is_up(self) -> float:
        game = self.table.log.now
        if game.result:
            return math.inf
        if (left := self.table.timekeeper.time_left(game)) is not None:
            return left / 1000
        return max(
            self._host.settings.game_idle_seconds - (times.now() - game.active_at).total_seconds(),
            self._worker.abandons_from - time.monotonic(),
        )

    def _abandonment(self, game: Progress) -> Step | None:
        if game.clock is not None or self._until_time_is_up() > 0:
            return None
        return referee.end(game, None, "abandoned")

    def _arm(self, at_least: float = 0.001) -> None:
        self._disarm()
        if not self.table.closed:
            self._timer = asyncio.get_running_loop().call_later(
                max(at_least, min(self._until_unloaded(), self._until_time_is_up())),
                lambda: self._host.spawn(self._attend()),
            )

    def _disarm(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    async def _attend(self) -> None:
        table = self.table
        try:
            await table.act(self._abandonment)
            if self._until_unloaded() <= 0 and not table.log.now.result:
                await self._worker.store.note_rest(
                    table.header.id, table.log.now.active_at, table.turn()
                )
        except Invalid as error:
            self._on_faulty(error)
            table.close()
        except (CallError, PyMongoError):
            self._arm(_RETRY_SECONDS)
        else:
            if self._until_unloaded() <= 0 and not table.is_busy:
                self.has_unloaded = True
                table.close()
            else:
                self._arm(0.02)
