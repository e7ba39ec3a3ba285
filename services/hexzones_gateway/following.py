"""For protocols that must tell every move, in order, whatever the services go through."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from pymongo.errors import PyMongoError

from hexzones.client import Follower
from hexzones.client.replica import State
from hexzones.protocol.errors import Unavailable

T = TypeVar("T")
Move = dict[str, Any]

_RETRY_SECONDS = 0.25


async def patiently(work: Callable[[], Awaitable[T]]) -> T:
    """Repeats `work`, which must be safe to repeat, for as long as a part of the server is away."""
    while True:
        with suppress(Unavailable, PyMongoError):
            return await work()
        await asyncio.sleep(_RETRY_SECONDS)


async def after(game: Follower, state: State) -> State:
    """Waits for a newer State than this one."""
    return await game.until(lambda now: now["seq"] > state["seq"])


async def moves_since(game: Follower, ply: int) -> list[Move]:
    """The moves from `ply` up to the follower's State as it is now, each with `seat` and `move`."""
    state = game.state
    if state["ply"] == ply + 1:
        return [state["lastMove"]]
    return await stored_moves(game, ply, state["ply"])


async def stored_moves(game: Follower, ply: int, until: int) -> list[Move]:
    """The detailed history between two plies."""
    moves: list[Move] = []
    while ply + len(moves) < until:
        page = await patiently(partial(game.call, "history", after=ply + len(moves), detailed=True))
        moves += page["moves"]
    return moves[: until - ply]


async def wait_at_most(seconds: float, waiting: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await waiting
