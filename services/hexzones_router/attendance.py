"""Who is online: connected, just disconnected, or leased by a partner or gateway."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Online, PresenceChange, Settled


class Attendance:
    def __init__(self, clock: Any, grace: float, tell: Callable[[PresenceChange], None]) -> None:
        """`clock` is Twisted's reactor, or a stand-in with `callLater`."""
        self._clock, self._grace, self._tell = clock, grace, tell
        self._connections: Counter[str] = Counter()
        self._graces: dict[str, Any] = {}
        self._leases: dict[str, Any] = {}
        self._online: set[str] = set()
        self._settling: Any = None

    def snapshot(self) -> Online:
        settled = self._settling is not None and not self._settling.active()
        return {"users": list(self._online), "settled": settled, "grace": self._grace}

    def sign_in_available(self) -> None:
        """Users can sign in. Those of the router before this one get the grace to come back."""
        if self._settling is None:
            self._settling = self._clock.callLater(self._grace, self._tell, Settled(settled=True))

    def connect(self, user: str) -> None:
        self._connections[user] += 1
        self._announce_change(user)

    def disconnect(self, user: str) -> None:
        self._connections[user] -= 1
        if self._connections[user] <= 0:
            del self._connections[user]
            self._set_timer(self._graces, user, self._grace)

    def lease(self, seconds_by_user: Mapping[str, float]) -> Empty:
        """Replaces those users' leases. Zero ends one."""
        for user, seconds in seconds_by_user.items():
            self._set_timer(self._leases, user, seconds)
        return {}

    def _set_timer(self, timers: dict[str, Any], user: str, seconds: float) -> None:
        if (timer := timers.pop(user, None)) and timer.active():
            timer.cancel()
        if seconds > 0:
            timers[user] = self._clock.callLater(seconds, self._set_timer, timers, user, 0)
        self._announce_change(user)

    def _announce_change(self, user: str) -> None:
        online = user in self._connections or user in self._graces or user in self._leases
        if online != (user in self._online):
            self._online ^= {user}
            self._tell({"user": user, "online": online})
