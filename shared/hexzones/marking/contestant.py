"""A submission as a player: built, started ahead of each game, held to its limits, and logged."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from hexzones.bot import sources
from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import BadBot, Fault, Interrupted
from hexzones.bot.player import Player
from hexzones.bot.position import Position
from hexzones.bot.process import Process
from hexzones.bot.programs import open_bot
from hexzones.bot.recipes import Recipe, find_recipe
from hexzones.games import Game
from hexzones.marking.log import Log
from hexzones.marking.sandbox import Sandbox
from hexzones.marking.unpacking import entries
from hexzones.marking.watch import Excess, Watch
from hexzones.protocol.messages.games import State

_BUILD_SECONDS = 120
_START_SECONDS = 30
_PROGRAMS = (b"\x7fELF", b"#!")


class Contestant(Player):
    def __init__(self, folder: Path, build_folder: Path, sandbox: Sandbox | None, log: Log) -> None:
        """Or `BadBot`, if the folder holds no bot."""
        build_folder.mkdir(parents=True, exist_ok=True)
        recipe = _recipe(folder)
        conditions = Conditions(
            build_folder=build_folder,
            log=lambda text, _: log.printed(text),
            keyboard=False,
            build_seconds=_BUILD_SECONDS,
            start_seconds=_START_SECONDS,
            on_start=self._started,
        )
        if sandbox:
            recipe, conditions = sandbox.around(recipe, folder, conditions)
        self._bot = open_bot(recipe, conditions)
        self._limits = sandbox.limits if sandbox else None
        self.follows_moves = self._bot.follows_moves
        self._watch: Watch | None = None
        self._seated: tuple[int, int] | None = None
        self._excess: Excess | None = None

    def cause_of(self, failure: Fault | BadBot) -> str:
        """In a word, for the marks sheet."""
        if self._excess:
            return self._excess.resource
        return "output" if failure.kind == "flood" else failure.kind

    async def prepare(self) -> None:
        try:
            await self._bot.prepare()
        except BadBot as failure:
            if excess := self._explain(str(failure) if failure.kind == "crash" else ""):
                raise BadBot(f"{excess.text}\n{failure}") from None
            raise

    async def start(self, kind: str) -> None:
        """For a game whose seats are not known yet. If it fails, its first move will say why."""
        if self._watch:
            self._watch.resume()
        self._seated = None
        with suppress(BadBot):
            await self._bot.start(kind)

    async def take_seat(self, rules: Game[Any, Any], seat: int) -> None:
        """Does all of `begin` before the game exists, so that no clock runs while it starts."""
        if self._watch:
            self._watch.resume()
        self._seated, self._excess = (rules.rules_version, seat), None
        await self._bot.begin(rules, seat)

    async def begin(self, rules: Game[Any, Any], seat: int) -> None:
        if self._seated != (rules.rules_version, seat):
            await self.take_seat(rules, seat)

    def played(self, seat: int, move: str) -> None:
        self._bot.played(seat, move)

    async def move(
        self, position: Position, state: Callable[[], State], until: Awaitable[object]
    ) -> str:
        try:
            move = await self._bot.move(position, state, until)
        except Interrupted:
            raise
        except Fault as fault:
            output_tail = f"{fault.cause}\n{fault.details}" if fault.kind == "crash" else ""
            if excess := self._explain(output_tail):
                raise Fault(
                    position, f"The bot was stopped. {excess.text}", fault.details
                ) from None
            raise
        if excess := self._explain(""):
            raise Fault(position, f"The bot was stopped. {excess.text}")
        return move

    async def over(self, winner: int | None) -> None:
        await self._bot.over(winner)

    def pause(self) -> float:
        """It takes no processor time until its next game. Returns the megabytes that it holds."""
        return self._watch.pause() if self._watch else 0

    async def close(self) -> None:
        if self._watch:
            self._watch.resume()
        await self._bot.close()

    def _started(self, process: Process, is_build: bool) -> None:
        limits = self._limits
        self._watch = Watch(process, limits.for_build if limits and is_build else limits)

    def _explain(self, output_tail: str) -> Excess | None:
        self._excess = self._watch.explain(output_tail) if self._watch else None
        return self._excess


def _recipe(folder: Path) -> Recipe:
    """It runs in the innermost folder that holds all of it."""
    top = folder
    while len(inside := entries(top)) == 1 and inside[0].is_dir():
        top = inside[0]
    files = list(sources.files_in(top))
    programs = [] if any(map(sources.language_of, files)) else list(filter(_is_program, files))
    try:
        recipe = find_recipe(str(programs[0] if len(programs) == 1 else top))
    except BadBot as failure:
        raise BadBot(str(failure).replace(str(top), "The submission")) from None
    return replace(recipe, name="The submission", folder=top)


def _is_program(file: Path) -> bool:
    with file.open("rb") as content:
        return file.suffix.lower() == ".jar" or content.read(4).startswith(_PROGRAMS)
