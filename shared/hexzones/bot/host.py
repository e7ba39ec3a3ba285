"""The process in which a Python bot's function runs, on the main thread, as a script's would.

Its arguments are the bot and a channel. Requests and answers are lines of JSON on that channel, so
that the standard streams are the bot's own.
"""

import io
import json
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic
from typing import IO, Any

from hexzones.bot.faults import BadBot, Fault, ask, whereabouts
from hexzones.bot.loading import load_bot
from hexzones.bot.position import Bot, Position
from hexzones.games import installed_games, new_game

_REPORT_CHARACTERS = 20_000


class Host:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._requests: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        self._thinking = False

    def serve(self, source: str) -> None:
        installed_games()  # Before the bot's folder can hide a module, and before any clock runs.
        signal.signal(signal.SIGINT, self._interrupted)
        try:
            _, bot = load_bot(source, as_script=True)
        except BadBot as error:
            self._answer(fault=error.kind, cause=str(error)[-_REPORT_CHARACTERS:])
            return
        threading.Thread(target=self._listen, name="hexzones", daemon=True).start()
        self._answer()
        while request := self._requests.get():
            if "kind" in request:
                rules = new_game(**request)
            elif "position" in request:
                deadline = monotonic() + request["seconds"]
                self._move(bot, Position(rules, rules.load(request["position"]), deadline))
            else:
                self._answer(threads=threading.active_count() - 2)

    def _move(self, bot: Bot, position: Position) -> None:
        with suppress(SystemExit):
            self._thinking = True
            outcome = ask(bot, position)
            wanted, self._thinking = self._thinking, False
            if wanted and isinstance(outcome, Fault):
                details = outcome.details[-_REPORT_CHARACTERS:]
                self._answer(fault=outcome.kind, cause=outcome.cause, details=details)
            elif wanted:
                self._answer(move=outcome)

    def _listen(self) -> None:
        with suppress(OSError):
            for line in self._incoming:
                if "stop" in (request := json.loads(line)):
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    self._answer(details=whereabouts(traceback.extract_stack(frame)))
                    self._interrupt()
                else:
                    self._requests.put(request)
        self._interrupt()
        self._requests.put(None)

    def _interrupt(self) -> None:
        if not self._thinking:
            return
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def _interrupted(self, *_: object) -> None:
        if self._thinking:
            self._thinking = False
            raise SystemExit

    def _answer(self, **fields: object) -> None:
        with suppress(OSError):
            self._outgoing.write(json.dumps(fields).encode() + b"\n")
            self._outgoing.flush()


def _opened(handle: int, mode: str) -> IO[bytes]:
    if sys.platform == "win32":
        import msvcrt

        handle = msvcrt.open_osfhandle(handle, 0)
    os.set_inheritable(handle, False)
    return open(handle, mode, closefd=False)


def main() -> None:
    _, source, channel = sys.argv
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        # Reading ahead would take lines that are meant for the other bot's `input()`.
        setattr(sys.stdin, "_CHUNK_SIZE", 1)  # noqa: B010
    incoming, outgoing = map(int, channel.split(","))
    Host(_opened(incoming, "rb"), _opened(outgoing, "wb")).serve(source)


if __name__ == "__main__":
    main()
