"""A process and all that it starts, on Unix: `keeper` watches over them."""

import asyncio
import os
import select
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil

_KEEPER = (sys.executable, "-P", str(Path(__file__).with_name("keeper.py")))


async def open_channel(
    answers: asyncio.Protocol, lent: ExitStack
) -> tuple[asyncio.WriteTransport, tuple[int, int]]:
    """Our end, and the other end's handles, which `lent` closes once they are inherited."""
    ours, theirs = socket.socketpair()
    lent.enter_context(theirs)
    requests, _ = await asyncio.get_running_loop().create_connection(lambda: answers, sock=ours)
    return requests, (theirs.fileno(), theirs.fileno())


class Tree:
    transport: asyncio.SubprocessTransport
    input: asyncio.WriteTransport
    """Only if it was started with `stdin=PIPE`."""

    def __init__(self) -> None:
        self._held = ExitStack()

    async def start(
        self,
        protocol: asyncio.SubprocessProtocol,
        command: Sequence[str],
        inherited: Sequence[int],
        **options: Any,
    ) -> None:
        loop = asyncio.get_running_loop()
        lifeline, held_end = os.pipe()
        self._held.callback(os.close, held_end)
        try:
            if options["stdin"] == asyncio.subprocess.PIPE:
                # We hold the reading end too, to see whether anything is left in the pipe.
                self._unread, writing = os.pipe()
                self._held.callback(os.close, self._unread)
                pipe = os.fdopen(writing, "wb", 0)
                self.input, _ = await loop.connect_write_pipe(asyncio.Protocol, pipe)
                options["stdin"] = self._unread
            self.transport, _ = await loop.subprocess_exec(
                lambda: protocol,
                *(*_KEEPER, str(lifeline), *command),
                pass_fds=[lifeline, *set(inherited)],
                start_new_session=True,  # Ctrl-C is for us. It can still read the terminal.
                **options,
            )
        finally:
            os.close(lifeline)

    async def all_read(self) -> None:
        """Waits until its standard input has been read to the end, or it is killed."""
        pause = 0.0005
        while not self.input.is_closing():
            unread = select.poll()
            unread.register(self._unread, select.POLLIN)
            if not (self.input.get_write_buffer_size() or unread.poll(0)):
                return
            await asyncio.sleep(pause := min(2 * pause, 0.02))

    def pids(self) -> set[int]:
        with suppress(psutil.Error):
            keeper = psutil.Process(self.transport.get_pid())
            return {process.pid for process in keeper.children(recursive=True)}
        return set()

    def kill(self) -> None:
        if hasattr(self, "input") and (
            not self.input.is_closing() or self.input.get_write_buffer_size()
        ):
            self.input.abort()
        self._held.close()
