"""For protocols that must tell every move, in order, whatever the services go through."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from hexzones.client import Follower
from hexzones.client.replica import State
from hexzones.protocol.messages.games import HistoryPage, PastMove
from hexzones.protocol.messages.games import Move as Move
from hexzones.service.outages import keep_trying


async def after(game: Follower, state: State) -> State:
    """Waits for a newer State than this one."""
    return await game.until(lambda now: now["seq"] > state["seq"])


async def moves_since(game: Follower, ply: int) -> Sequence[Move]:
    """The moves from `ply` up to the follower's State as it is now, each with `seat` and `move`."""
    state = game.state
    if state["ply"] == ply + 1 and state["lastMove"]:
        return [state["lastMove"]]
    return await stored_moves(game, ply, state["ply"])


async def stored_moves(game: Follower, ply: int, until: int) -> list[PastMove]:
    """The detailed history between two plies."""
    moves: list[PastMove] = []

    async def next_page() -> HistoryPage:
        return await game.call("history", after=ply + len(moves), detailed=True)

    while ply + len(moves) < until:
        moves += (await keep_trying(next_page))["moves"]
    return moves[: until - ply]


async def wait_at_most(seconds: float, waiting: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await waiting
