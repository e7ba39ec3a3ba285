"""One computer in one game."""

import asyncio
import logging
import math
import random
from contextlib import suppress
from typing import Any, Literal

from hexzones.client import Follower
from hexzones.client.replica import State, seconds_left
from hexzones.protocol.errors import GameOver, MoveRefused, RateLimited, Stale
from hexzones.protocol.messages.basic import TimeControl
from hexzones_bots.job import Job
from hexzones_bots.pool import Pool, SearchFailed

log = logging.getLogger(__name__)


class Opponent:
    def __init__(self, game: Follower, level: str, pool: Pool) -> None:
        self._game, self._level, self._pool = game, level, pool
        assert game.seat is not None
        self._seat = game.seat

    async def play(self) -> None:
        """Until the game is over or paused."""
        while True:
            state = await self._game.until(self._needs_attention)
            if self._is_offered_draw(state):
                await self._answer_draw(state)
            elif self._is_to_move(state):
                await self._move(state)
            else:
                return

    def _needs_attention(self, state: State) -> bool:
        is_running = state["status"] == "running"
        return not is_running or self._is_offered_draw(state) or self._is_to_move(state)

    def _is_to_move(self, state: State) -> bool:
        return bool(state["status"] == "running" and state["turn"] == self._seat)

    def _is_offered_draw(self, state: State) -> bool:
        return bool(state["drawOffers"]) and self._seat not in (*state["drawOffers"], *state["out"])

    async def _move(self, state: State) -> None:
        any_move = random.choice(state["legal"])
        move = await self._search("move", state) or any_move
        if self._is_offered_draw(self._game.state):
            await self._answer_draw(self._game.state)
        try:
            await self._game.play_if_current(move, state["ply"])
        except MoveRefused:
            log.warning("The search of %s chose the illegal move %r", state["kind"], move)
            await self._game.play_if_current(any_move, state["ply"])

    async def _answer_draw(self, state: State) -> None:
        accept = bool(await self._search("draw", state))
        with suppress(Stale, GameOver):
            try:
                await self._game.call("draw", ply=state["ply"], accept=accept)
            except RateLimited:
                await self._game.call("draw", ply=state["ply"], accept=False)
        await self._game.until(lambda newer: newer["seq"] > state["seq"])

    async def _search(self, question: Literal["move", "draw"], state: State) -> Any:
        """None if the search fails, or takes twice the time that the clock can spare."""
        job: Job = {
            "question": question,
            "kind": state["kind"],
            "options": state["options"],
            "rulesVersion": state["rulesVersion"],
            "position": state["position"],
            "level": self._level,
            "seat": self._seat,
        }
        left = seconds_left(state) if state["turn"] == self._seat else math.inf
        seconds = thinking_seconds(left, state["timeControl"])
        try:
            async with asyncio.timeout(2 * seconds if seconds < math.inf else None):
                return await self._pool.ask(job, seconds)
        except SearchFailed as failure:
            log.warning("The search of %s failed: %s", state["kind"], failure)
        except TimeoutError:
            pass
        return None


def thinking_seconds(left: float, control: TimeControl | None) -> float:
    if control is None or "perMove" in control:
        return left / 4
    return min(left / 4, left / 30 + control["increment"] / 4)
