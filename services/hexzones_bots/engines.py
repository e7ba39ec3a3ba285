"""Stockfish and GNU Go as the computer, where they are installed."""

import asyncio
import logging
import shutil
from random import Random
from time import monotonic
from typing import Any, NoReturn

from hexzones.ai.levels import EFFORTS
from hexzones.bot.conditions import Conditions
from hexzones.bot.engines import Engine, Gtp, Uci, engine_path
from hexzones.bot.faults import BadBot, Fault, Interrupted
from hexzones.bot.position import Position
from hexzones.bot.recipes import find_recipe
from hexzones.games import Game
from hexzones_bots.job import Job
from hexzones_bots.settings import BotSettings

log = logging.getLogger(__name__)

_USUAL = {
    "chess": "stockfish",
    "go": "gnugo --mode gtp --chinese-rules --positional-superko --never-resign",
}
_SKILL_AND_DEPTH = {"easy": (0, 1), "medium": (3, 4), "hard": (20, None)}
_GO_LEVEL = {"easy": 1, "medium": 3, "hard": 10}
_SHORTEST_SECONDS = {"chess": 0.1, "go": 0.5}
"""With less time than this, our own search is surer to answer."""
_REST_SECONDS = 60
"""After an engine has failed."""


class Engines:
    """One process at most for each game, started when it is first needed."""

    def __init__(self, settings: BotSettings) -> None:
        self._engines: dict[str, Engine] = {}
        self._starts: dict[str, asyncio.Task[None]] = {}
        self._rests_until: dict[str, float] = {}
        self._rng = Random()
        for kind, protocol, engine, command in (
            ("chess", "uci", Uci, settings.chess_engine),
            ("go", "gtp", Gtp, settings.go_engine),
        ):
            if command is None and shutil.which(_USUAL[kind].split()[0], path=engine_path()):
                command = _USUAL[kind]
            if command and command.lower() != "off":
                try:
                    recipe = find_recipe(f"{protocol}:{command}")
                    self._engines[kind] = engine(recipe, Conditions(log=lambda *_: None))
                except BadBot as error:
                    log.warning("The %s engine is left out: %s", kind, error)

    async def move(self, job: Job, game: Game[Any, Any], raw: Any) -> str | None:
        """None if there is no engine, or it gives no legal move in time."""
        kind, level, limit = job["kind"], job["level"], job["longest"]
        engine = self._engines.get(kind)
        if not engine or limit < _SHORTEST_SECONDS[kind]:
            return None
        if monotonic() < self._rests_until.get(kind, 0):
            return None
        if self._rng.random() < EFFORTS[level].slips and len(moves := game.candidates(raw)) > 1:
            return self._rng.choice([move for move in moves if move != "pass"])
        position = Position(game, raw, monotonic() + limit)
        try:
            if not await self._is_up(engine, limit / 2):
                return None
            engine.seconds = min(job["seconds"], position.seconds_left / 2)
            if isinstance(engine, Uci):
                engine.strength, engine.depth = _SKILL_AND_DEPTH[level]
            else:
                engine.strength = _GO_LEVEL[level]
            return await engine.move(position, _no_state, asyncio.sleep(position.seconds_left))
        except Interrupted:
            return None
        except (BadBot, Fault) as failure:
            self._rests_until[kind] = monotonic() + _REST_SECONDS
            cause = f"{failure.cause} {failure.details}" if isinstance(failure, Fault) else failure
            log.warning("The %s engine failed, so our own search stands in: %s", kind, cause)
            await engine.close()
            return None

    async def close(self) -> None:
        for start in self._starts.values():
            start.cancel()
        await asyncio.gather(*self._starts.values(), return_exceptions=True)
        self._starts.clear()
        for engine in self._engines.values():
            await engine.close()

    async def _is_up(self, engine: Engine, seconds: float) -> bool:
        """An engine that is slow to start goes on starting, for a later move."""
        if engine.kind not in self._starts:
            self._starts[engine.kind] = asyncio.create_task(engine.prepare())
        done, _ = await asyncio.wait([self._starts[engine.kind]], timeout=seconds)
        if done:
            self._starts.pop(engine.kind).result()
        return bool(done)


def _no_state() -> NoReturn:
    raise AssertionError("An engine that is told its time needs no State.")
