"""Nudges a user who is away when a challenge comes, or who leaves just as it does."""

from datetime import timedelta

from hexzones.protocol import times
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages.internal import Nudge
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.rules import rules_for
from hexzones_dispatcher.push.outbox import Outbox
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store

_NEW = timedelta(minutes=2)
"""Longer than a sweep's period, so that another replica makes up for one that died."""


class ChallengeNudges:
    def __init__(self, host: Host, store: Store, presence: Presence, outbox: Outbox) -> None:
        self._store, self._presence, self._outbox = store, presence, outbox
        self._challenged: set[str] = set()
        self._sent: set[str] = set()
        self.review_now = host.every(host.settings.sweep_seconds, self._review)
        presence.on_change.append(self._presence_changed)

    def _presence_changed(self, user: str | None) -> None:
        if user is None or user in self._challenged:
            self.review_now()

    async def _review(self) -> None:
        rooms = await self._store.challenges_since(times.now() - _NEW)
        new = [(room, room.challenged) for room in rooms if room.challenged]
        self._challenged = {user for _, user in new}
        due = [(room, user) for room, user in new if self._presence.is_offline(user)]
        await self._outbox.add([_nudge(*each) for each in due if each[0].id not in self._sent])
        self._sent = {room.id for room, _ in due}


def _nudge(room: Room, user: str) -> Nudge:
    try:
        title = rules_for(room.kind, room.options).title
    except Invalid:  # Its plug-in has been removed.
        title = room.kind
    until = room.expires_at
    return {
        "user": user,
        "cause": f"{room.id} challenge",
        "kinds": ["challenge"],
        "title": "You have a challenge",
        "body": f"{room.players[0]['username']} challenges you to {title}.",
        "path": f"/game/{room.id}",
        "seconds": None if until is None else round((until - times.now()).total_seconds()),
    }
