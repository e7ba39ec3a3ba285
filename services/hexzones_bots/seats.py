"""Finds every seat that a computer holds, and keeps one opponent playing in each."""

import asyncio
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from hexzones.client import Follower
from hexzones.protocol.errors import Unavailable
from hexzones.protocol.users import LEVELS, computer, computer_level
from hexzones.service.host import Host
from hexzones_bots.opponent import Opponent
from hexzones_bots.pool import Pool

_RARE_SWEEP_SECONDS = 600
_RARE_NUMBERS = range(2, 100)
"""The lobby numbers a room's computers from 1; only a partner can seat a later one alone."""


class Seats:
    def __init__(self, host: Host, pool: Pool) -> None:
        self._host, self._pool = host, pool
        self._held: set[tuple[str, str]] = set()

    async def watch(self) -> None:
        host = self._host
        await host.link.listen("user.computer", "prefix", self._noticed)
        host.every(host.settings.sweep_seconds, partial(self._sweep, [1]))
        host.every(_RARE_SWEEP_SECONDS, partial(self._sweep, _RARE_NUMBERS))

    def _noticed(self, topic: str, notice: Any) -> None:
        if notice["type"] == "start":
            self._take(notice["game"], topic.split(".")[-2])

    async def _sweep(self, numbers: Iterable[int]) -> None:
        for user in (computer(level, number) for number in numbers for level in LEVELS):
            for room in (await self._host.link.call("lobby.mine", asUser=user["id"]))["rooms"]:
                for player in room["players"] if room["status"] == "started" else ():
                    self._take(room["id"], player["id"])

    def _take(self, game_id: str, user_id: str) -> None:
        level = computer_level(user_id)
        if level is not None and (game_id, user_id) not in self._held:
            self._held.add((game_id, user_id))
            self._host.spawn(self._play(game_id, user_id, level))

    async def _play(self, game_id: str, user_id: str, level: str) -> None:
        """After a failure the seat is free, and the next sweep takes it again."""
        try:
            while True:
                with suppress(Unavailable):
                    follower = await Follower.open(self._host.link, game_id, as_user=user_id)
                    with closing(follower):
                        return await Opponent(follower, level, self._pool).play()
                await asyncio.sleep(0.5)
        finally:
            self._held.remove((game_id, user_id))
