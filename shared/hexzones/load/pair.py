"""Two users who play one game, each on a new connection."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from hexzones.client.session import Identity, Session
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Unavailable
from hexzones.protocol.messages.games import Moment, MoveUpdate, State, Update
from hexzones.protocol.messages.rooms import Room


class Pair:
    def __init__(self, size: int, think: float, on_move: Callable[[float], None]) -> None:
        """`on_move` gets the seconds from sending a move until the opponent had it."""
        self.id = ""
        self._size, self._think, self._on_move = size, think, on_move
        self._loop = asyncio.get_running_loop()
        self._sessions: list[Session] = []
        self._sent: dict[int, float] = {}
        self._seen = [0, 0]
        self._start: State | None = None
        self._play_uri = ""
        self._playing = 2
        self._ended: asyncio.Future[CallError | None] = self._loop.create_future()
        self._seating: asyncio.Task[None] | None = None
        self._leaving: asyncio.Task[None] | None = None

    async def sit_down(self, url: str, users: Sequence[Identity]) -> None:
        """Goes on if it is cancelled: only the answers tell `leave` what there is to clear up."""
        self._seating = asyncio.create_task(self._sit_down(url, users))
        await asyncio.shield(self._seating)

    async def _sit_down(self, url: str, users: Sequence[Identity]) -> None:
        for user in users:
            self._sessions.append(await Session.open(url, uris.REALM, user))
        first, second = self._sessions
        terms = {"kind": "othello", "private": True, "options": {"size": self._size}}
        room: Room = await first.call(uris.full("lobby.create"), (), terms)
        self.id = room["id"]
        await second.call(uris.full("lobby.join"), [self.id])
        self._play_uri = self._uri("play")
        for seat, session in enumerate(self._sessions):
            await session.subscribe(self._uri("update"), "exact", partial(self._take, seat))
            self._start = await session.call(self._uri("state"))

    async def play(self) -> None:
        """Until both have seen the end. A think time starts part-used, to spread games out."""
        assert self._start is not None
        self._loop.call_later(random.uniform(0, self._think), self._move, 0, self._start)
        lost: list[asyncio.Future[Any]] = [
            asyncio.create_task(session.closed.wait()) for session in self._sessions
        ]
        try:
            await asyncio.wait([self._ended, *lost], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for watch in lost:
                watch.cancel()
        if not self._ended.done():
            raise Unavailable("The connection to the server was lost.")
        if error := self._ended.result():
            raise error

    async def leave(self) -> None:
        """Leaves no game running and no room waiting on the server."""
        self._leaving = self._leaving or asyncio.create_task(self._leave())
        await asyncio.shield(self._leaving)

    async def _leave(self) -> None:
        self._end(None)
        try:
            if self._seating is not None:
                with suppress(CallError):
                    await self._seating
            if self.id and not self._play_uri:
                with suppress(CallError):
                    await self._sessions[0].call(uris.full("lobby.leave"), [self.id])
            if self.id and self._playing:  # A join that failed may still have started the game.
                with suppress(CallError):
                    await self._sessions[0].call(self._uri("resign"))
        finally:
            while self._sessions:
                self._sessions.pop().close()

    def _take(self, seat: int, _: str, update: Update) -> None:
        ply = update["ply"]
        is_new = ply > self._seen[seat]
        if is_new:
            self._seen[seat] = ply
            is_opponents = update["type"] == "move" and update["seat"] != seat
            if is_opponents and (sent := self._sent.pop(ply, None)):
                self._on_move(time.perf_counter() - sent)
        if update["result"]:
            self._playing -= 1
            if not self._playing:
                self._end(None)
        elif is_new and update["turn"] == seat:
            if self._think:
                self._loop.call_later(self._think, self._move, seat, update)
            else:
                self._move(seat, update)

    def _move(self, seat: int, game: Moment) -> None:
        if not self._ended.done() and not self._sessions[seat].closed.is_set():
            move = random.choice(game["legal"]), game["ply"]
            self._sent[game["ply"] + 1] = time.perf_counter()
            self._sessions[seat].call(self._play_uri, move).add_done_callback(self._answered)

    def _answered(self, answer: asyncio.Future[MoveUpdate]) -> None:
        if isinstance(error := answer.exception(), CallError):
            self._end(error)

    def _end(self, error: CallError | None) -> None:
        if not self._ended.done():
            self._ended.set_result(error)

    def _uri(self, action: str) -> str:
        return uris.full(uris.game(self.id, action))
