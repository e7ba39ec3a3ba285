"""Bots that speak UCI, as chess engines do, or GTP, as Go engines do."""

import asyncio
import os
import re
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any, ClassVar

from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import BadBot, Fault, judge, kind_of
from hexzones.bot.position import Position
from hexzones.bot.process import Process
from hexzones.bot.programs import Program
from hexzones.bot.recipes import Recipe
from hexzones.games import Game
from hexzones.games.go import KOMI, PASS
from hexzones.protocol.messages.games import State

_START_SECONDS = 30
_LONGEST_SECONDS = 60
_TRAVEL_SECONDS = 0.1
"""Kept back from a clock, for the move to reach the server."""


def engine_path(path: str | None = None) -> str:
    """Debian puts its engines in a folder that a service's PATH lacks."""
    path = path or os.environ.get("PATH", os.defpath)
    return f"{path}:/usr/games" if os.name == "posix" else path


class Engine(Program):
    """Each request gives the whole position, so one process can serve game after game."""

    kind: ClassVar[str]
    _hint: ClassVar[str] = ""
    strength: int | None = None
    """Stockfish's skill level, or GNU Go's level. Other engines pass it over."""
    seconds: float | None = None
    """For each move, instead of a share of the clock."""

    def __init__(self, recipe: Recipe, conditions: Conditions) -> None:
        variables = os.environ if conditions.environment is None else conditions.environment
        environment = {**variables, "PATH": engine_path(variables.get("PATH"))}
        super().__init__(recipe, replace(conditions, environment=environment))

    async def prepare(self) -> None:
        await self.start(self.kind)

    async def start(self, kind: str) -> None:
        if kind != self.kind:
            protocol = self._recipe.language.upper()
            raise BadBot(f"A {protocol} engine plays {self.kind}, and this game is {kind}.")
        await super().start(kind)

    async def _begin(self, rules: Game[Any, Any], seat: int) -> None:
        await self.start(kind_of(rules))

    async def _ask(self, process: Process, line: str) -> str:
        """The answer to a line that is sent off the clock, or `BadBot`."""
        answer, seconds = process.expect(), self._conditions.start_seconds or _START_SECONDS
        process.send(line)
        await process.wait(answer, seconds=seconds)
        if answer.done():
            return answer.result()
        if process.ended.done():
            cause, details, fault = process.ending()
            report = f"{self.name} failed as it started. {cause}\n{details}"
            raise BadBot(report.strip(), kind=fault)
        report = f"{self.name} did not answer `{line}` within {seconds:g} seconds. {self._hint}"
        raise BadBot(report.strip(), kind="timeout")

    def _thinking_seconds(self, position: Position) -> float:
        left = position.seconds_left
        return self.seconds or (1 if left == inf else min(left / 20, _LONGEST_SECONDS))

    async def _call_off(self, process: Process, answer: asyncio.Future[str]) -> str:
        await self._stop()
        return process.output_tail()


class Uci(Engine):
    kind = "chess"
    _answer_line = re.compile(r"(uciok|readyok|bestmove)\b")
    depth: int | None = None

    async def _come_up(self, process: Process, kind: str) -> None:
        await self._ask(process, "uci")
        await self._ask(process, "isready")

    async def _begin(self, rules: Game[Any, Any], seat: int) -> None:
        await super()._begin(rules, seat)
        assert self._process is not None
        self._send("ucinewgame")
        self._owes_a_move = True  # Until it answers, so that one which does not is replaced.
        await self._ask(self._process, "isready")
        self._owes_a_move = False

    def _request(self, position: Position, state: Callable[[], State]) -> list[str]:
        fen, *moves = position.rules.dump(position.raw)
        lines = [
            " ".join(["position fen", fen, *(["moves", *moves] if moves else [])]),
            f"go {self._limits(position, state)}",
        ]
        skill = f"setoption name Skill Level value {self.strength}"
        return lines if self.strength is None else [skill, *lines]

    def _limits(self, position: Position, state: Callable[[], State]) -> str:
        """With a clock for the whole game, the engine shares out its own time."""
        now = None if self.seconds else state()
        control, clock = (now["timeControl"], now["clock"]) if now else (None, None)
        if not control or not clock or "perMove" in control or position.seconds_left == inf:
            limit = f"movetime {max(1, int(1000 * self._thinking_seconds(position)))}"
            return f"{limit} depth {self.depth}" if self.depth else limit
        times, increment = list(clock), int(1000 * control["increment"])
        times[position.mover] = max(1, int(1000 * (position.seconds_left - _TRAVEL_SECONDS)))
        return f"wtime {times[0]} btime {times[1]} winc {increment} binc {increment}"

    def _read(self, position: Position, answer: str) -> str | Fault:
        return judge(position, "".join(answer.split()[1:2]))


class Gtp(Engine):
    """Command 1 is the one that we wait for, and command 2 one that an engine need not know.
    Any other has no number, and is answered here only if it fails."""

    kind = "go"
    _answer_line = re.compile(r"[=?]1\b|\?(?![0-9])")
    _hint = "It may need a flag, as in gtp:gnugo --mode gtp."
    _generate = "genmove"
    _size: int | None = None
    _moves: tuple[str, ...] = ()
    """Those on the engine's board."""

    async def _come_up(self, process: Process, kind: str) -> None:
        # Nobody takes dead stones off here, and this command captures them before it passes.
        known = "true" in await self._ask(process, "1 known_command kgs-genmove_cleanup")
        self._generate, self._size = "kgs-genmove_cleanup" if known else "genmove", None

    def _request(self, position: Position, state: Callable[[], State]) -> list[str]:
        size, moves, lines = position.rules.options.size, position.raw.moves, []
        if size != self._size or moves[: len(self._moves)] != self._moves:
            lines, self._moves = [f"boardsize {size}", "clear_board", f"komi {KOMI}"], ()
        told, self._size, self._moves = len(self._moves), size, moves
        lines += [f"play {'BW'[ply % 2]} {moves[ply]}" for ply in range(told, len(moves))]
        if self.strength is None:
            lines.append(f"2 time_settings 0 {max(1, int(self._thinking_seconds(position)))} 1")
        else:
            lines.append(f"2 level {self.strength}")
        return [*lines, f"1 {self._generate} {'BW'[position.mover]}"]

    def _read(self, position: Position, answer: str) -> str | Fault:
        said = "".join(answer.split(maxsplit=1)[1:])
        if answer.startswith("?"):
            self._owes_a_move = True  # Its board is not ours, so it starts afresh.
            return Fault(position, f"The engine refused a command: {said[:200]!a}.")
        if said.lower() == "resign":
            self._size = None
            return PASS
        self._moves = (*self._moves, said.lower())
        return judge(position, said)


ENGINES: dict[str, type[Engine]] = {"uci": Uci, "gtp": Gtp}
