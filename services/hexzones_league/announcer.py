"""`league.<id>.update`, at most once a second from all replicas together."""

import asyncio

from hexzones.protocol import uris
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_league.editor import Editor
from hexzones_league.store import Store
from hexzones_league.views import Views

_PAUSE_SECONDS = 1.0
_ROWS_A_SECOND = 200
"""Every follower gets the whole table, so a longer one is sent less often."""
_RETRY_SECONDS = 0.2
_SWEEP_SECONDS = 2


class Announcer:
    def __init__(
        self, host: Host, store: Store, editor: Editor, presence: Presence, views: Views
    ) -> None:
        self._host, self._store, self._editor, self._views = host, store, editor, views
        self._announcing: set[str] = set()
        self._changed: set[str] = set()
        editor.on_change.append(lambda _, league: self._announce_soon(league.id))
        presence.on_change.append(self._presence_changed)
        host.every(_SWEEP_SECONDS, self._sweep)

    def _announce_soon(self, league_id: str) -> None:
        self._changed.add(league_id)
        if league_id not in self._announcing:
            self._announcing.add(league_id)
            self._host.spawn(self._announce(league_id))

    async def _announce(self, league_id: str) -> None:
        try:
            while league_id in self._changed and self._host.link.connected:
                self._changed.discard(league_id)
                if league := await self._store.claim_announcement(league_id, _PAUSE_SECONDS):
                    view = self._views.league(league)
                    self._host.link.publish(uris.league(league_id, "update"), view, to=None)
                    await asyncio.sleep(max(_PAUSE_SECONDS, len(league.entrants) / _ROWS_A_SECOND))
                elif await self._store.is_unannounced(league_id):
                    self._changed.add(league_id)
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._announcing.discard(league_id)

    async def _sweep(self) -> None:
        """Finds the news that a replica stored just before it died."""
        for league_id in await self._store.unannounced():
            self._announce_soon(league_id)

    def _presence_changed(self, user_id: str | None) -> None:
        if user_id is not None:
            self._host.spawn(self._came_or_went(user_id))

    async def _came_or_went(self, user_id: str) -> None:
        for league_id in await self._store.open_with(user_id):
            await self._editor.refresh(league_id)
            await self._store.want_announcement(league_id)
            self._announce_soon(league_id)
