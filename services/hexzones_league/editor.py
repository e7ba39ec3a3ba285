"""The one way that a league changes: one conditional write for all the edits that are waiting."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from hexzones.protocol import times
from hexzones.protocol.errors import CallError, NotFound
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_league.league import League
from hexzones_league.pairing import Moment, advance
from hexzones_league.store import Store

Edit = Callable[[League], League]
"""It may be run again, on a newer version."""

_Waiting = tuple[Edit, asyncio.Future[League]]

_TICK_SECONDS = 1
_OUTAGE = timedelta(seconds=5)


class NoSuchLeague(NotFound):
    """Also ends the work that was under way for a league when it was deleted."""


class Editor:
    def __init__(self, host: Host, store: Store, presence: Presence) -> None:
        self._host, self._store, self._presence = host, store, presence
        self._waiting: dict[str, list[_Waiting]] = {}
        self._open_since = self._ticked_at = times.now()
        self.on_change: list[Callable[[League, League], None]] = []
        """Called with the league before and after each write of this replica's."""
        self.on_tick: list[Callable[[League], None]] = []
        """Called with each running league, once a second."""
        host.every(_TICK_SECONDS, self._tick)

    async def find(self, league_id: str) -> League:
        league = await self._store.league(league_id)
        if league is None or league.deleted:
            raise NoSuchLeague("There is no league with that id.")
        return league

    async def change(self, league_id: str, edit: Edit = lambda league: league) -> League:
        """Applies `edit` to the newest version, with all that follows from it."""
        done: asyncio.Future[League] = asyncio.get_running_loop().create_future()
        if league_id not in self._waiting:
            self._waiting[league_id] = []
            self._host.spawn(self._drain(league_id))
        self._waiting[league_id].append((edit, done))
        return await asyncio.shield(done)

    async def refresh(self, league_id: str) -> None:
        """Applies what follows from the time, and from who is online."""
        with suppress(NoSuchLeague):
            await self.change(league_id)

    async def _drain(self, league_id: str) -> None:
        while batch := self._waiting[league_id]:
            self._waiting[league_id] = []
            try:
                await self._write(league_id, batch)
            except Exception as error:
                for _, done in batch:
                    done.set_exception(error)
        del self._waiting[league_id]

    async def _write(self, league_id: str, batch: list[_Waiting]) -> None:
        while True:
            before = after = await self.find(league_id)
            refusals = {}
            for edit, done in batch:
                try:
                    after = edit(after)
                except CallError as error:
                    refusals[done] = error
            after = advance(after, self.moment())
            if after is before:
                break
            after = after.changed(version=before.version + 1, stamp=secrets.token_hex(8))
            if await self._store.replace(before, after):
                for listener in self.on_change:
                    listener(before, after)
                break
        for _, done in batch:
            if done in refusals:
                done.set_exception(refusals[done])
            else:
                done.set_result(after)

    async def _tick(self) -> None:
        """Lets time pass in the leagues that are running or due to start."""
        leagues = await self._store.running()
        moment = self.moment()
        self._ticked_at = moment.now
        due = [league.id for league in leagues if advance(league, moment) is not league]
        due += await self._store.due_to_start(moment.now)
        for league in leagues:
            for listener in self.on_tick:
                listener(league)
        await asyncio.gather(*map(self.refresh, due))

    def moment(self) -> Moment:
        """Ticks stop while the router or the database is away, which is nobody's absence."""
        now = times.now()
        if not self._presence.settled or now - self._ticked_at > _OUTAGE:
            self._open_since = now
        return Moment(now, self._presence.is_online, self._open_since)
