"""Hands the dispatcher what to tell users who are away.

A service derives its nudges from stored state, so after a restart it sends them again. The
dispatcher knows a repeat by its `cause`.
"""

from itertools import islice

from hexzones.protocol.messages.internal import Nudge
from hexzones.service.host import Host

AT_ONCE = 100
_MOST_WAITING = 50_000


class Nudges:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting: dict[tuple[str, str], Nudge] = {}
        self._hand_over_now = host.every(host.settings.sweep_seconds, self._hand_over)

    def send(self, nudge: Nudge) -> None:
        """Returns at once. While the dispatcher is away, the nudge waits in memory."""
        if len(self._waiting) < _MOST_WAITING:
            self._waiting[nudge["user"], nudge["cause"]] = nudge
            self._hand_over_now()

    async def _hand_over(self) -> None:
        while batch := dict(islice(self._waiting.items(), AT_ONCE)):
            await self._host.link.call("internal.push.tell", list(batch.values()))
            for key in batch:
                del self._waiting[key]
