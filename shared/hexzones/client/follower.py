"""One game, followed across gaps and reconnections."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any, Self

from hexzones.client.link import Link, Subscription
from hexzones.client.replica import Replica, State, Update
from hexzones.client.typed_calls import TypedGameCalls
from hexzones.protocol import uris
from hexzones.protocol.errors import (
    CallError,
    GameOver,
    NotYourTurn,
    Paused,
    Stale,
    Unauthorized,
    Unavailable,
)
from hexzones.protocol.messages.games import MoveUpdate, Result


class Follower(TypedGameCalls):
    def __init__(self, link: Link, game_id: str, as_user: str | None) -> None:
        self.id = game_id
        self._link = link
        self._acting = {} if as_user is None else {"asUser": as_user}
        self._user = as_user or link.identity.authid
        self._replica = Replica()
        self._changed = asyncio.Event()
        self._subscription: Subscription | None = None
        self._fetching: asyncio.Task[None] | None = None
        self._outdated = False
        self._failure: CallError | None = None
        self._moves_refused = 0

    @classmethod
    async def open(cls, link: Link, game_id: str, *, as_user: str | None = None) -> Self:
        self = cls(link, game_id, as_user)
        self._subscription = await link.subscribe(uris.game(game_id, "update"), self._take)
        link.on_join.append(self._rejoined)
        link.on_lost.append(self._wake)
        try:
            self._replica.reset(await self.call("state"))
        except BaseException:
            self.close()
            raise
        if self._replica.has_gap:
            self._refetch()
        return self

    def close(self) -> None:
        if self._subscription is not None:
            self._subscription.cancel()
            self._link.on_join.remove(self._rejoined)
            self._link.on_lost.remove(self._wake)
            self._subscription = None
        if self._fetching is not None:
            self._fetching.cancel()

    @property
    def state(self) -> State:
        """The newest State. It is replaced, never changed."""
        return self._replica.state

    @property
    def seat(self) -> int | None:
        players = [player["id"] for player in self.state["players"]]
        return players.index(self._user) if self._user in players else None

    async def _call(self, action: str, kwargs: dict[str, Any]) -> Any:
        try:
            return await self._link.call(uris.game(self.id, action), **kwargs, **self._acting)
        except CallError:
            if action == "play":
                self._moves_refused += 1
                self._wake()
            raise

    async def play(self, move: str, ply: int | None = None) -> MoveUpdate:
        """Plays a move, by default in the current position. It is applied at most once."""
        ply = self.state["ply"] if ply is None else ply
        update = await self.call("play", move=move, ply=ply)
        self._take(update)
        await self.until(lambda state: state["seq"] >= update["seq"])
        return update

    async def play_if_current(self, move: str, ply: int) -> MoveUpdate | None:
        """As `play`, but if the game has moved on, paused or ended, catches up and returns None.

        It has also moved on if this seat is out of it, as after running out of time.
        """
        try:
            return await self.play(move, ply)
        except (Stale, Paused, GameOver, NotYourTurn) as refusal:
            self._replica.reset(await self.call("state"))
            self._wake()
            if isinstance(refusal, NotYourTurn) and self.seat not in self.state["out"]:
                raise
            return None

    async def until(self, holds: Callable[[State], object]) -> State:
        """Waits for a State of which `holds` is true."""
        while not holds(self.state):
            if self._failure is not None:
                raise self._failure
            if self._link.connected:
                await self._changed.wait()
            elif isinstance(self._link.failure, Unauthorized):
                raise self._link.failure
            else:
                await asyncio.sleep(0.1)
        return self.state

    async def result(self) -> Result:
        """Waits for the game's end."""
        result = (await self.until(lambda state: state["result"]))["result"]
        assert result is not None
        return result

    async def turns(self) -> AsyncIterator[State]:
        """Yields the State whenever this user is to move, until the game is over.

        Where several seats move at once, it yields once for each move that is due, whatever the
        others do meanwhile, and again if that move is refused.
        """
        seat = self.seat
        asked: tuple[int | None, int] | None = None

        def is_due(state: State) -> bool:
            is_new = "turnSince" not in state or (state["turnSince"], self._moves_refused) != asked
            return state["status"] == "running" and state["turn"] == seat and is_new

        while True:
            state = await self.until(lambda state: state["status"] == "over" or is_due(state))
            if state["status"] == "over":
                return
            asked = state.get("turnSince"), self._moves_refused
            yield state

    def _take(self, update: Update) -> None:
        self._replica.take(update)
        if self._replica.has_gap and self.state["seq"] >= 0:
            self._refetch()
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _rejoined(self) -> None:
        self._refetch()

    def _refetch(self) -> None:
        self._outdated = True
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())

    async def _fetch(self) -> None:
        while self._outdated or self._replica.has_gap:
            self._outdated = False
            try:
                self._replica.reset(await self.call("state"))
            except Unavailable:
                self._outdated = True
                await asyncio.sleep(0.5)
            except CallError as error:
                self._failure = error
                return
            finally:
                self._wake()
