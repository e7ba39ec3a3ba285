"""One game between clients, who move at random and note all that they send and see."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bench.chaos.audit import Evidence, Move
from hexzones.client import Client, Follower
from hexzones.protocol import uris
from hexzones.protocol.messages.games import MoveUpdate, State, Update


class Game:
    def __init__(self, game_id: str, seed: float, think_seconds: float, seats: int = 2) -> None:
        self.evidence = Evidence(game_id)
        self.think_seconds = think_seconds
        self.in_flight = 0
        self.overcharges: list[float] = []
        """For each timed move, the seconds that its clock lost beyond its player's thinking."""
        self._seed, self._seats = seed, seats
        self._have_moved: set[int] = set()
        self._hurried = asyncio.Event()
        self._hurried_at = 0.0
        self._moved = asyncio.Event()

    async def play(self, clients: Sequence[Client]) -> None:
        try:
            async with asyncio.TaskGroup() as sides:
                for client in clients:
                    sides.create_task(self.play_side(client))
        finally:
            self._moved.set()

    def hurry(self) -> None:
        """Cuts thinking short, until each seat has had a move accepted that it sent from now on."""
        self._hurried_at = time.monotonic()
        self._have_moved.clear()
        self._hurried.set()
        if self.evidence.result is None:
            self._moved.clear()

    async def takes_moves(self) -> None:
        self.hurry()
        await self._moved.wait()

    async def play_side(self, client: Client) -> None:
        game_id = self.evidence.game
        updates = await client.subscribe(uris.game(game_id, "update"), self._see_update)
        game = await client.follow(game_id)
        views = await client.subscribe(uris.game(game_id, "update"), partial(self._check, game))
        try:
            await self._take_turns(game)
        finally:
            updates.cancel()
            views.cancel()
            game.close()
        self._see_state(game.state)
        self.evidence.result = game.state["result"]
        self._moved.set()

    async def _take_turns(self, game: Follower) -> None:
        rng, clock, thought = random.Random(f"{self._seed} {game.seat}"), None, 0.0
        async for state in game.turns():
            self._see_state(state)
            assert state["turn"] is not None
            move = Move(state["ply"] + 1, state["turn"], rng.choice(state["legal"]))
            thought += await self._think(rng.uniform(0, 2 * self.think_seconds))
            if (update := await self._send(game, move)) and update["clock"]:
                left = update["clock"][move.seat] / 1000
                if clock is not None:
                    self.overcharges.append(clock - left - thought)
                clock, thought = left, 0

    async def _think(self, seconds: float) -> float:
        began = time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurried.wait()
        return time.monotonic() - began

    async def _send(self, game: Follower, move: Move) -> MoveUpdate | None:
        self.evidence.sent.add(move)
        sent_at = time.monotonic()
        self.in_flight += 1
        try:
            update = await game.play_if_current(move.text, move.ply - 1)
        finally:
            self.in_flight -= 1
        if update is not None:
            self._see_update(update)
            if sent_at >= self._hurried_at:
                self._have_moved.add(move.seat)
            if len(self._have_moved) == self._seats:
                self._hurried.clear()
                self._moved.set()
        return update

    def _check(self, game: Follower, update: Update) -> None:
        self.evidence.leaks += update.get("viewer") not in (None, game.seat)

    def _see_update(self, update: Update) -> None:
        if update["type"] == "move":
            self.evidence.seen.add(Move(update["ply"], update["seat"], update["move"]))

    def _see_state(self, state: State) -> None:
        if move := state["lastMove"]:
            self.evidence.seen.add(Move(state["ply"], move["seat"], move["move"]))
