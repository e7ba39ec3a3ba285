"""Names a service that blocks the event loop, and so holds up the others in its process."""

import asyncio
import logging
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress

from hexzones.service.logs import SERVICE

_LOOK_SECONDS = 1.0
_LOOKS = 2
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
                if missed == _LOOKS:
                    self._report(thread)

    def _report(self, thread: int) -> None:
        stack = list(traceback.walk_stack(sys._current_frames()[thread]))
        packages = {str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in stack}
        culprit = next((name for name in self._services if f"hexzones_{name}" in packages), "")
        SERVICE.set(culprit)
        log.warning(
            "%s has held up the process of %s for %g s",
            culprit or "Something",
            ", ".join(self._services),
            _LOOKS * _LOOK_SECONDS,
            extra={"traceback": "".join(traceback.StackSummary.extract(stack[::-1]).format())},
        )
