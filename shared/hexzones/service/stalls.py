"""Names a service that blocks the event loop, and so holds up the others in its process.

If it goes on, the process ends, so that whatever restarts it brings the others back.
"""

import asyncio
import logging
import os
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from hexzones.service.logs import SERVICE

_LOOK_SECONDS = 1.0
_LOOKS = 2
_LAST_LOOK = 30
"""Looks are counted, not seconds, so that a process that was suspended blames nobody."""

log = logging.getLogger(__name__)


class StallWatch:
    def __init__(self, services: Sequence[str]) -> None:
        self._services = services
        self._stopped = threading.Event()

    def start(self) -> None:
        watched = asyncio.get_running_loop(), threading.get_ident()
        threading.Thread(target=self._watch, args=watched, name="stalls", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self, loop: asyncio.AbstractEventLoop, thread: int) -> None:
        turned, missed = threading.Event(), 0
        with suppress(RuntimeError):  # The loop has closed.
            while True:
                if not missed:
                    turned.clear()
                    loop.call_soon_threadsafe(turned.set)
                if self._stopped.wait(_LOOK_SECONDS):
                    return
                missed = 0 if turned.is_set() else missed + 1
                if missed in (_LOOKS, _LAST_LOOK):
                    told = self._report(thread, missed * _LOOK_SECONDS)
                    if missed == _LAST_LOOK:
                        _give_up(told)

    def _report(self, thread: int, seconds: float) -> str:
        stack = list(traceback.walk_stack(sys._current_frames()[thread]))
        packages = {str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in stack}
        culprit = next((name for name in self._services if f"hexzones_{name}" in packages), "")
        SERVICE.set(culprit)
        services = ", ".join(self._services)
        told = f"{culprit or 'Something'} has held up the process of {services} for {seconds:g} s"
        place = "".join(traceback.StackSummary.extract(stack[::-1]).format())
        log.warning("%s", told, extra={"traceback": place})
        return told


def _give_up(reason: str) -> NoReturn:
    """An orderly stop would need the event loop."""
    try:
        print(f"hexzones: {reason}.", file=sys.stderr, flush=True)
    finally:
        os._exit(1)
