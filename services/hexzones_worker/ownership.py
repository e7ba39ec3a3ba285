"""Which games this worker owns. Owning one is holding its prefix registration at the router.

All workers share the shorter prefix `game.`, where a call lands only if its game has no owner.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from prometheus_client import Gauge

from hexzones.client.session import Invocation, Session
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, NotFound, Taken, Unavailable
from hexzones.protocol.fields import is_id
from hexzones.service.calls import Procedure, named
from hexzones.service.host import split_action
from hexzones.service.store import Document
from hexzones_worker.progress import Header
from hexzones_worker.table import Facilities, Table

GAMES = Gauge("hexzones_games", "Games that are not over, by the worker that owns them")

_ADOPTIONS_AT_ONCE = 32


class Ownership:
    def __init__(self, facilities: Facilities, actions: Mapping[str, Procedure]) -> None:
        self._facilities, self._actions = facilities, actions
        self._host, self._store = facilities.host, facilities.store
        self._tables: dict[str, Table] = {}
        self._by_player: defaultdict[str, set[Table]] = defaultdict(set)
        self._adoptions: dict[str, asyncio.Task[Table | None]] = {}
        self._stopping = False
        self.sweep_now = self._host.every(self._host.settings.sweep_seconds, self._sweep)
        self._host.link.on_lost.append(self._drop_all)
        facilities.presence.on_change.append(self._presence_changed)
        GAMES.set_function(lambda: sum(not t.log.now.result for t in self._tables.values()))

    async def answer(self, call: Invocation) -> Any:
        try:
            game_id, procedure = split_action(call, "game.", self._actions)
            table = self._tables.get(game_id) or await self.adopt(game_id)
        except Exception as error:
            raise named(error, call.procedure) from None
        if table is None:
            session = self._host.link.session
            return await session.call(call.procedure, call.args, call.kwargs, on_behalf_of=call)
        table.used_at = time.monotonic()
        return await self._host.gate.answer(procedure, call, table)

    async def adopt(self, game_id: str, new: Document | None = None) -> Table | None:
        """The game's table, loaded once however many calls wait; None if another worker has it.

        `new` is the document of a game that was just created, and so has no events to read.
        """
        if game_id in self._tables:
            return self._tables[game_id]
        if game_id not in self._adoptions:
            task = self._adoptions[game_id] = asyncio.create_task(self._adopt(game_id, new))
            task.add_done_callback(lambda _: self._adoptions.pop(game_id))
        return await asyncio.shield(self._adoptions[game_id])

    async def hand_over(self) -> None:
        self._stopping = True
        await asyncio.gather(*(table.finish() for table in self._tables.values()))

    async def _adopt(self, game_id: str, new: Document | None) -> Table | None:
        if self._stopping:
            raise Unavailable("The game is moving to another worker; try again.")
        stored = new or (await self._store.game(game_id) if is_id(game_id) else None)
        if stored is None:
            raise NotFound("There is no game with that id.")
        header, session = Header.from_document(stored), self._host.link.session
        try:
            prefix = uris.full(uris.game(game_id))
            registration = await session.register(prefix, "prefix", self.answer, shared=False)
        except Taken:
            return None
        table = None
        try:
            table = Table(
                self._facilities, header, lambda t: self._closed(t, session, registration)
            )
            await table.open([] if new else await self._store.events(game_id), is_new=bool(new))
            if table.closed or session.closed.is_set():
                raise Unavailable("The game is moving to another worker; try again.")
        except BaseException:
            session.unregister(registration)
            if table is not None:
                table.close()
            raise
        self._tables[game_id] = table
        for user in header.seats:
            self._by_player[user].add(table)
        table.review_presence()
        return table

    def _closed(self, table: Table, session: Session, registration: int) -> None:
        session.unregister(registration)
        if self._tables.get(table.header.id) is not table:
            return
        del self._tables[table.header.id]
        for user in table.header.seats:
            self._by_player[user].discard(table)
            if not self._by_player[user]:
                del self._by_player[user]
        if not table.archived:
            self.sweep_now()

    def _drop_all(self) -> None:
        for table in list(self._tables.values()):
            table.close()

    def _presence_changed(self, user: str | None) -> None:
        for table in self._tables.values() if user is None else self._by_player.get(user, ()):
            table.review_presence()

    async def _sweep(self) -> None:
        """Finds an owner for every game that is not over, so that clocks need no caller."""
        if self._stopping:
            return
        link = self._host.link
        orphans = iter(await link.call("internal.router.unowned", await self._store.live_ids()))

        async def wake_some() -> None:
            for game_id in orphans:
                with suppress(Invalid, NotFound):  # Its plug-in is gone or faulty.
                    await link.call(uris.game(game_id, "wake"))

        wakers = (wake_some() for _ in range(_ADOPTIONS_AT_ONCE))
        for outcome in await asyncio.gather(*wakers, return_exceptions=True):
            if outcome is not None:
                raise outcome
