"""A running command: its answers, its log, a bound on its output, and its end."""

import asyncio
import codecs
import os
import re
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Literal, Self

from hexzones.bot.faults import BadBot, FaultKind
from hexzones.records.replayed import printable

if sys.platform == "win32":
    from hexzones.bot.tree_windows import Tree, open_channel
else:
    from hexzones.bot.tree_unix import Tree, open_channel

Log = Callable[[str, bool], object]
"""Takes a piece of what a bot printed, and whether it belongs on standard error."""

FLOOD_MEGABYTES = 4
"""What may be printed from one request for a move to the next."""

_STDOUT, _STDERR, _CHANNEL = 1, 2, 3
_MOVE = re.compile("move")
_KEPT_CHARACTERS = 4000
_DYING_SECONDS = 10
_PYTHON_OUTPUT = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8:backslashreplace"}


class Process(asyncio.SubprocessProtocol):
    """It talks on its standard streams, on a channel of its own, or not at all.

    A channel's two handles, to read and to write, end its command as `READ,WRITE`.
    `ended` is done once it and all that it started are gone. With an `answer_line`, answers
    are the whole lines that begin so, and the rest of its standard output is not logged.
    """

    def __init__(
        self,
        talks: Literal["lines", "channel", "no"],
        log: Log,
        answer_line: re.Pattern[str] | None = None,
    ) -> None:
        self._talks, self._log, self._tree = talks, log, Tree()
        self._answer_line = answer_line
        self._requests: asyncio.WriteTransport | None = None
        decoder = codecs.getincrementaldecoder("utf-8")
        self._decoders = {stream: decoder("replace") for stream in (_STDOUT, _STDERR, _CHANNEL)}
        self._unfinished_line = self._last_output = ""
        self._printed, self._flooded = 0, False
        self._loop = asyncio.get_running_loop()
        self._answer: asyncio.Future[str] = self._loop.create_future()
        self._answer.cancel()
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self.status: int | None = None

    async def start(
        self,
        command: Sequence[str],
        folder: Path | None,
        environment: Mapping[str, str] | None,
        keyboard: bool = False,
    ) -> Self:
        theirs: tuple[int, ...] = ()
        lent = ExitStack()
        try:
            if self._talks == "channel":
                self._requests, theirs = await open_channel(_Channel(self), lent)
                command = [*command, ",".join(map(str, theirs))]
            stdin = PIPE if self._talks == "lines" else None if keyboard else DEVNULL
            variables = {**(os.environ if environment is None else environment), **_PYTHON_OUTPUT}
            await self._tree.start(self, command, theirs, stdin=stdin, cwd=folder, env=variables)
        except BaseException as error:
            self._kill()
            if isinstance(error, OSError):
                raise BadBot(f"Cannot run {command[0]}: {error.strerror}.") from None
            raise
        finally:
            lent.close()
        if self._talks == "lines":
            self._requests = self._tree.input
        return self

    @property
    def is_running(self) -> bool:
        return self.status is None and not self._flooded and not self.ended.done()

    @property
    def pid(self) -> int:
        """Of the process that all its others descend from."""
        return self._transport.get_pid()

    def send(self, *lines: str) -> None:
        if self._requests and self.is_running and not self._requests.is_closing():
            self._requests.write("".join(f"{line}\n" for line in lines).encode())

    def expect(self) -> asyncio.Future[str]:
        """The next answer: a line on the channel, or the rest of a line that starts with `move`."""
        self._answer, self._printed = self._loop.create_future(), 0
        return self._answer

    async def wait(self, *events: asyncio.Future[Any], seconds: float | None = None) -> None:
        """Waits for the first of the events, or the process's end, or for that long."""
        await asyncio.wait([self.ended, *events], timeout=seconds, return_when="FIRST_COMPLETED")

    async def reads(self, seconds: float) -> bool:
        """Whether, within that time, it has read all that it was sent and runs on."""
        if self.is_running:
            reading = asyncio.create_task(self._tree.all_read())
            try:
                await self.wait(reading, seconds=seconds)
                return reading.done() and self.is_running
            finally:
                reading.cancel()
        return False

    def pids(self) -> set[int]:
        return self._tree.pids()

    async def stop(self, grace: float = 0) -> None:
        """Ends its input, gives it `grace` seconds to exit, and kills whatever is left."""
        try:
            if grace and self._requests:
                self._requests.close()
                await self.wait(seconds=grace)
        finally:
            self._kill()
        await self.wait(seconds=_DYING_SECONDS)
        self._transport.close()

    def ending(self) -> tuple[str, str, FaultKind]:
        """The cause, the details and the kind of fault, for a process that ended unasked."""
        if self._flooded:
            return f"The bot printed a flood: over {FLOOD_MEGABYTES} MB for one move.", "", "flood"
        how = f"exited with status {self.status}"
        with suppress(ValueError):
            if sys.platform != "win32" and self.status:
                number = signal.Signals(self.status - 128 if self.status > 0 else -self.status)
                how = f"was ended by {number.name} ({signal.strsignal(number)})"
        return f"The bot crashed: it {how}.", self.output_tail(), "crash"

    def output_tail(self) -> str:
        lines = self._last_output.expandtabs(4).strip("\n").splitlines()[-20:]
        return "\n".join(["It last printed:", *map(printable, lines)]) if lines else ""

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._printed += len(data)
        if self._flooded or self._printed > FLOOD_MEGABYTES * 2**20:
            self._flooded = True
            self._kill()
            return
        text = self._decoders[fd].decode(data).replace("\r\n", "\n")
        if fd == _CHANNEL or (fd == _STDOUT and self._talks == "lines"):
            whole, end, self._unfinished_line = (self._unfinished_line + text).rpartition("\n")
            chatter = whole + end
            # Line by line, a flood would hold up other bots.
            if fd == _CHANNEL or (self._answer_line or _MOVE).search(whole):
                lines = chatter.split("\n")[:-1]
                chatter = "".join(f"{line}\n" for line in lines if not self._answers(line))
            self._note(chatter if fd == _STDOUT else "", True, logged=not self._answer_line)
        else:
            self._note(text, fd == _STDERR)

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.SubprocessTransport = transport

    def process_exited(self) -> None:
        self.status = self._transport.get_returncode()
        self._tree.kill()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set_result(None)
        if not self._flooded and not self._answers(self._unfinished_line):
            self._note(self._unfinished_line, True)

    def _answers(self, line: str) -> bool:
        if self._answer.done() or not (words := line.split(maxsplit=1)):
            return False
        if self._talks == "channel":
            self._answer.set_result(line)
        elif self._answer_line:
            if self._answer_line.match(line := line.strip()):
                self._answer.set_result(line)
        elif words[0] == "move":
            self._answer.set_result("".join(words[1:]).strip())
        return self._answer.done()

    def _note(self, text: str, is_error: bool, *, logged: bool = True) -> None:
        self._last_output = (self._last_output + text)[-_KEPT_CHARACTERS:]
        if text and logged:
            self._log(text, is_error)

    def _kill(self) -> None:
        self._tree.kill()
        if self._requests and self._talks == "channel":
            self._requests.close()


class _Channel(asyncio.Protocol):
    def __init__(self, process: Process) -> None:
        self._process = process

    def data_received(self, data: bytes) -> None:
        self._process.pipe_data_received(_CHANNEL, data)
