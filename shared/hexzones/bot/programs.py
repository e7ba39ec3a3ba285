"""Bots that are processes of their own."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ValidationError

from hexzones.bot import lines
from hexzones.bot.building import build
from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import OUT_OF_TIME, BadBot, Fault, Interrupted, judge, kind_of
from hexzones.bot.loading import load_bot
from hexzones.bot.player import Function, Player
from hexzones.bot.position import Position
from hexzones.bot.process import Process
from hexzones.bot.recipes import Recipe, find_recipe
from hexzones.games import Game
from hexzones.protocol.messages.games import State

_START_SECONDS = 10
_STOP_SECONDS = 1
"""For a bot to give up a move that is no longer wanted."""
_EXIT_SECONDS = 3
"""For a bot to save its files and exit, once its input has ended."""
_NOT_RUNNABLE = (126, 127)


def open_bot(source: str | Recipe, conditions: Conditions | None = None) -> Player:
    """The bot that a command line names, not yet built or started, or `BadBot`."""
    if source == "random":  # It takes no time, and is not worth a process.
        return Function(load_bot("random")[1], "random")
    recipe = find_recipe(source) if isinstance(source, str) else source
    from hexzones.bot.engines import ENGINES  # They build on this module.

    usual = LinesProgram if recipe.speaks_lines else PythonProgram
    program = ENGINES.get(recipe.language, usual)
    return program(recipe, conditions or Conditions())


class Program(Player):
    """Its process lasts from game to game. One that has ended is replaced before the next."""

    _answer_line: ClassVar[re.Pattern[str] | None] = None

    def __init__(self, recipe: Recipe, conditions: Conditions) -> None:
        self.name, self._recipe, self._conditions = recipe.name, recipe, conditions
        self._build_folder: Path | None = None
        self._process: Process | None = None
        self._failure: BadBot | None = None
        self._owes_a_move = False

    async def prepare(self) -> None:
        await self._built()

    async def start(self, kind: str) -> None:
        if self._process and self._process.is_running and not self._owes_a_move:
            return
        await self._stop()
        recipe, conditions = self._recipe, self._conditions
        command = [*conditions.wrapper, *recipe.run_command(await self._built())]
        process = Process(
            "lines" if recipe.speaks_lines else "channel", conditions.log, self._answer_line
        )
        await process.start(command, recipe.folder, conditions.environment, conditions.keyboard)
        self._process, self._owes_a_move = process, False
        conditions.on_start(process, False)
        try:
            await self._come_up(process, kind)
        except BaseException:
            await self._stop()
            raise

    async def begin(self, rules: Game[Any, Any], seat: int) -> None:
        try:
            await self._begin(rules, seat)
            self._failure = None
        except BadBot as failure:
            self._failure = failure

    async def move(
        self, position: Position, state: Callable[[], State], until: Awaitable[object]
    ) -> str:
        unwanted = asyncio.ensure_future(until)
        try:
            if failure := self._failure:
                kind = "crash" if failure.kind == "build" else failure.kind
                raise Fault(position, "The bot did not start.", str(failure), kind)
            process = self._process
            assert process is not None, "`begin` comes first."
            answer, self._owes_a_move = process.expect(), True
            process.send(*self._request(position, state))
            await process.wait(answer, unwanted)
            if not answer.done():
                if process.ended.done():
                    raise Fault(position, *process.ending())
                unwanted.result()
                raise Interrupted(position, OUT_OF_TIME, await self._call_off(process, answer))
        finally:
            unwanted.cancel()
        self._owes_a_move = False
        if isinstance(outcome := self._read(position, answer.result()), Fault):
            raise outcome
        return outcome

    async def close(self) -> None:
        await self._stop(_EXIT_SECONDS)

    async def _built(self) -> Path | None:
        self._build_folder = self._build_folder or await build(self._recipe, self._conditions)
        return self._build_folder

    async def _stop(self, grace: float = 0) -> None:
        process, self._process = self._process, None
        if process:
            await process.stop(grace)

    def _send(self, *text: str) -> None:
        if self._process:
            self._process.send(*text)

    async def _come_up(self, process: Process, kind: str) -> None:
        raise NotImplementedError

    async def _begin(self, rules: Game[Any, Any], seat: int) -> None:
        raise NotImplementedError

    def _request(self, position: Position, state: Callable[[], State]) -> list[str]:
        raise NotImplementedError

    def _read(self, position: Position, answer: str) -> str | Fault:
        return judge(position, answer)

    async def _call_off(self, process: Process, answer: asyncio.Future[str]) -> str:
        """Ends its thinking, and returns what is known of where it was."""
        raise NotImplementedError


class LinesProgram(Program):
    """It is up once it has read its first line, which is the `game` of its first game."""

    follows_moves = True
    _announced: str | None = None
    _seat = 0

    async def _come_up(self, process: Process, kind: str) -> None:
        self._announced = kind
        process.send(f"game {kind}")
        await process.reads(self._conditions.start_seconds or _START_SECONDS)
        if process.status in _NOT_RUNNABLE:
            await process.wait(seconds=_STOP_SECONDS)
            raise BadBot(f"Cannot run {self.name}. {process.output_tail()}".strip())

    async def _begin(self, rules: Game[Any, Any], seat: int) -> None:
        kind, self._seat = kind_of(rules), seat
        if self._process and self._announced != kind:
            self._send(f"game {kind}")
            # A bot may exit after `over`. Then it reads no further, and is started again.
            if not await self._process.reads(_START_SECONDS):
                await self._stop()
        if self._process is None or self._owes_a_move:
            await self.start(kind)
        self._announced = None
        self._send(*lines.seating(rules, seat))

    def played(self, seat: int, move: str) -> None:
        self._send(f"played {seat} {move}")

    def revealed(self, ply: int, seat: int, move: str) -> None:
        self._send(f"revealed {ply} {seat} {move}")

    def _request(self, position: Position, state: Callable[[], State]) -> list[str]:
        return lines.turn(position, state())

    async def _call_off(self, process: Process, answer: asyncio.Future[str]) -> str:
        await process.wait(answer, seconds=_STOP_SECONDS)
        if answer.done():
            self._owes_a_move = False
            return ""
        await self._stop()
        hint = "It must answer `go` with a line `move MOVE`, and flush its output."
        return f"{hint}\n{process.output_tail()}"

    async def over(self, winner: int | None) -> None:
        self._send(lines.over(winner, self._seat))
        if self._process:
            await self._process.reads(_STOP_SECONDS)


class _Answer(BaseModel):
    """What `host` sends. The bot's code shares that process, so nothing is taken on trust."""

    move: str | None = None
    fault: Literal["build", "crash", "illegal"] | None = None
    cause: str = ""
    details: str = ""
    threads: int | None = None

    @classmethod
    def read(cls, line: str) -> "_Answer":
        with suppress(ValidationError, ValueError, RecursionError):
            return cls.model_validate(json.loads(line))
        return cls(fault="crash", cause="The bot wrote on a channel that is not its own.")


class PythonProgram(Program):
    """A function from a position to a move, in `host`."""

    async def prepare(self) -> None:
        await self.start("any")

    async def _come_up(self, process: Process, kind: str) -> None:
        seconds = self._conditions.start_seconds
        await process.wait(loaded := process.expect(), seconds=seconds)
        if not loaded.done() and process.ended.done():
            cause, details, fault = process.ending()
            raise BadBot(f"{self.name} failed as it loaded. {cause}\n{details}".strip(), kind=fault)
        if not loaded.done():
            raise BadBot(f"{self.name} did not load within {seconds:g} seconds.", kind="timeout")
        if (answer := _Answer.read(loaded.result())).fault:
            raise BadBot(answer.cause, kind=answer.fault)
        self._first_pids = process.pids()

    async def _begin(self, rules: Game[Any, Any], seat: int) -> None:
        await self.start(kind := kind_of(rules))
        game = {"kind": kind, "options": lines.options(rules), "rules_version": rules.rules_version}
        self._send(json.dumps(game))

    def _request(self, position: Position, state: Callable[[], State]) -> list[str]:
        dumped = position.rules.dump(position.raw)
        return [json.dumps({"position": dumped, "seconds": position.seconds_left})]

    def _read(self, position: Position, answer: str) -> str | Fault:
        said = _Answer.read(answer)
        if said.fault is None:
            return judge(position, said.move)
        kind = "crash" if said.fault == "build" else said.fault
        return Fault(position, said.cause, said.details, kind)

    async def _call_off(self, process: Process, answer: asyncio.Future[str]) -> str:
        """It keeps its variables if it stops when told, and leaves no thread or process behind."""

        async def call(request: str) -> _Answer:
            process.send(json.dumps({request: True}))
            await process.wait(reply := process.expect(), seconds=_STOP_SECONDS)
            return _Answer.read(reply.result()) if reply.done() else _Answer()

        where = (await call("stop")).details
        if (await call("count")).threads == 0 and process.pids() == self._first_pids:
            self._owes_a_move = False
        else:
            await self._stop()
        return where
