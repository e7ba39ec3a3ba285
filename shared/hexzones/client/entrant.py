"""One user in one league: says when they are ready, and finds each game that they are given."""

import asyncio
from collections import deque
from typing import Self

from hexzones.client.follower import Follower
from hexzones.client.link import Link, Subscription
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Invalid, Unauthorized, Unavailable
from hexzones.protocol.messages.rooms import Notice

_LOOK_SECONDS = 5
"""Notices are hints, so an idle entrant also asks this often."""
_GAMES_REMEMBERED = 1000


class Entrant:
    """
    >>> await client.call(f"league.{league_id}.join")
    >>> entrant = await Entrant.open(client, league_id)
    >>> entrant.ready()
    >>> game = await entrant.next_game()
    """

    def __init__(self, link: Link, league_id: str, as_user: str | None) -> None:
        self._link, self._league_id, self._as_user = link, league_id, as_user
        self._acting = {} if as_user is None else {"asUser": as_user}
        self._subscription: Subscription | None = None
        self._announced: set[str] = set()
        self._seen: deque[str] = deque(maxlen=_GAMES_REMEMBERED)
        self._is_ready = False
        self._must_look = True
        self._due = asyncio.Event()

    @classmethod
    async def open(cls, link: Link, league_id: str, *, as_user: str | None = None) -> Self:
        self = cls(link, league_id, as_user)
        topic = uris.notice(as_user or link.identity.authid or "")
        self._subscription = await link.subscribe(topic, self._noticed)
        link.on_join.append(self._rejoined)
        return self

    def close(self) -> None:
        if self._subscription is not None:
            self._subscription.cancel()
            self._link.on_join.remove(self._rejoined)
            self._subscription = None

    def ready(self) -> None:
        """Has `next_game` ask to be paired, for as long as it takes."""
        self._is_ready = True
        self._due.set()

    async def next_game(self) -> Follower:
        """A game under way, or else the next to start. It may be over already. Close it after."""
        while True:
            self._due.clear()
            try:
                if game := await self._find():
                    self._is_ready = False
                    return game
                if self._is_ready:
                    await self._say_ready()
            except Unavailable:
                await asyncio.sleep(0.5)
                continue
            try:
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._due.wait()
            except TimeoutError:
                self._must_look = True

    async def _find(self) -> Follower | None:
        if self._must_look:
            rooms = (await self._link.call("lobby.mine", **self._acting))["rooms"]
            self._must_look = False
            self._announced |= {room["id"] for room in rooms if room["status"] == "started"}
        self._announced.difference_update(self._seen)
        for game_id in list(self._announced):
            game = await Follower.open(self._link, game_id, as_user=self._as_user)
            self._seen.append(game_id)
            if game.state["league"] == self._league_id:
                return game
            game.close()
        return None

    async def _say_ready(self) -> None:
        try:
            await self._link.call(uris.league(self._league_id, "ready"), brief=True, **self._acting)
        except (Unavailable, Unauthorized, Invalid):
            raise
        except CallError:
            pass  # The league is over, or goes on without this user: its standings say which.

    def _noticed(self, notice: Notice) -> None:
        if notice["type"] == "start":
            self._announced.add(notice["game"])
            self._due.set()

    async def _rejoined(self) -> None:
        self._must_look = True
        self._due.set()
