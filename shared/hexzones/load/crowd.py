"""Keeps a number of games going: when one ends, its players start another."""

import asyncio
from typing import Self

from hexzones.client.link import websocket_url
from hexzones.client.session import Identity, Session
from hexzones.load.pair import Pair
from hexzones.load.tally import Figures, Tally
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, RateLimited
from hexzones.protocol.messages.accounts import Credentials

_ARRIVING_AT_ONCE = 50


class Crowd:
    """
    >>> async with Crowd("http://127.0.0.1:8080", games=50) as crowd:
    ...     print(await crowd.measure(10))
    """

    def __init__(self, url: str, games: int, think_seconds: float = 0, *, size: int = 8) -> None:
        self._size = size
        self._url, self._games, self._think = websocket_url(url), games, think_seconds
        self._at_once = asyncio.Semaphore(_ARRIVING_AT_ONCE)
        self._pairs: set[Pair] = set()
        self._tasks: list[asyncio.Task[None]] = []
        self.tally = Tally()

    async def __aenter__(self) -> Self:
        """Seats everybody, then starts all games."""
        try:
            async with asyncio.TaskGroup() as group:
                seated = [group.create_task(self._arrive()) for _ in range(self._games)]
        except BaseException as error:
            await self.__aexit__()
            raise (error.exceptions[0] if isinstance(error, ExceptionGroup) else error) from None
        self._tasks = [asyncio.create_task(self._keep_playing(*s.result())) for s in seated]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*map(self._dismiss, list(self._pairs)))

    async def measure(self, seconds: float) -> Figures:
        self.tally = Tally()
        await asyncio.sleep(seconds)
        return self.tally.figures()

    async def _arrive(self) -> tuple[list[Identity], Pair]:
        async with self._at_once:
            users = await self._guests()
            pair = self._new_pair()
            await pair.sit_down(self._url, users)
            return users, pair

    async def _guests(self) -> list[Identity]:
        anonymous = await Session.open(self._url, uris.REALM, Identity())
        try:
            guests: list[Credentials] = [
                await anonymous.call(uris.full("auth.guest"), ["Bench"]) for _ in range(2)
            ]
        except RateLimited as refusal:
            raise RateLimited(
                f"{refusal} Each game takes two guests: ask for fewer games, or start the server "
                "with --no-rate-limits."
            ) from None
        finally:
            anonymous.close()
        return [Identity(guest["user"]["id"], guest["token"]) for guest in guests]

    async def _keep_playing(self, users: list[Identity], pair: Pair) -> None:
        while True:
            try:
                if not pair.id:
                    await pair.sit_down(self._url, users)
                await pair.play()
                self.tally.finished += 1
            except CallError as error:
                self.tally.errors[error.name] += 1
                await asyncio.sleep(0.5)
            await pair.leave()
            self._pairs.remove(pair)
            pair = self._new_pair()

    def _new_pair(self) -> Pair:
        pair = Pair(self._size, self._think, self._count_move)
        self._pairs.add(pair)
        return pair

    def _count_move(self, seconds: float) -> None:
        self.tally.latencies.append(seconds)

    async def _dismiss(self, pair: Pair) -> None:
        async with self._at_once:
            await pair.leave()
