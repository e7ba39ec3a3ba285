"""Which games this worker owns. Owning one is holding its prefix registration at every router.

All workers share the shorter prefix `game.`, where a call lands only if its game has no owner.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from prometheus_client import Gauge

from hexzones.client.session import AnySession, Invocation
from hexzones.games.draft import current_draft
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, NotFound, Unavailable
from hexzones.protocol.fields import is_id
from hexzones.service.calls import Procedure, named
from hexzones.service.host import split_action
from hexzones.service.routers import Claim
from hexzones_worker import loading
from hexzones_worker.documents import LiveGame
from hexzones_worker.reading import Reader
from hexzones_worker.reminders import Reminders, has_reminders
from hexzones_worker.rivals import Rivals
from hexzones_worker.table import Table
from hexzones_worker.unplayable import Unplayable, UnplayableGames
from hexzones_worker.upkeep import Upkeep
from hexzones_worker.worker import Worker

GAMES = Gauge("hexzones_games", "Games in play, by the worker that owns them")


class Ownership:
    def __init__(
        self, worker: Worker, actions: Mapping[str, Procedure], on_dropped: Callable[[str], None]
    ) -> None:
        """`on_dropped` hears of each game that still needs an owner when this worker lets go."""
        self._worker, self._host = worker, worker.host
        self._actions, self._on_dropped = actions, on_dropped
        self._tables: dict[str, Table] = {}
        self._by_player: defaultdict[str, set[Upkeep]] = defaultdict(set)
        self._adoptions: dict[str, asyncio.Task[Table | AnySession]] = {}
        self._claims: dict[Table, Claim] = {}
        self.rivals = Rivals(worker, self._tables)
        self._unplayable = UnplayableGames(worker)
        self._stopping = False
        self._draft = current_draft()
        self._host.link.on_router_join.append(self._router_joined)
        self._host.link.on_router_lost.append(self._router_lost)
        worker.presence.on_change.append(self._presence_changed)
        GAMES.set_function(lambda: sum(not t.log.now.result for t in self._tables.values()))

    async def answer(self, call: Invocation) -> object:
        if self._draft and self._draft != (saved := current_draft()):
            # Each game is replayed by the new rules, when it is next called.
            self._draft, self._unplayable = saved, UnplayableGames(self._worker)
            self._drop_all()
        try:
            game_id, procedure = split_action(call, "game.", self._actions)
            table = self._tables.get(game_id) or await self._find(
                game_id, Reader(call.role, call.authid)
            )
        except Unplayable as error:
            if procedure is not self._actions["end"]:
                raise named(Invalid(str(error)), call.procedure) from None
            without_rules = replace(procedure, handler=self._unplayable.end)
            return await self._host.gate.answer(without_rules, call, game_id)
        except Exception as error:
            raise named(error, call.procedure) from None
        if not isinstance(table, Table):
            return await table.call(call.procedure, call.args, call.kwargs, on_behalf_of=call)
        table.used_at = time.monotonic()
        return await self._host.gate.answer(procedure, call, table)

    async def adopt(
        self, game_id: str, reader: Reader, new: LiveGame | None = None
    ) -> Table | None:
        """The game's table, loaded once however many calls wait; None if another worker has it.

        `new` is the document of a game that was just created, and so has no events to read.
        """
        found = await self._find(game_id, reader, new)
        return found if isinstance(found, Table) else None

    async def _find(
        self, game_id: str, reader: Reader, new: LiveGame | None = None
    ) -> Table | AnySession:
        """The game's table, or the session of a router where another worker has it."""
        if game_id in self._tables:
            return self._tables[game_id]
        self._unplayable.check(game_id)
        if game_id not in self._adoptions:
            self._worker.reading.check(reader)
            task = asyncio.create_task(self._adopt(game_id, reader, new))
            self._adoptions[game_id] = task
            task.add_done_callback(lambda _: self._adoptions.pop(game_id))
        return await asyncio.shield(self._adoptions[game_id])

    async def tables_of(self, user_id: str) -> list[Table]:
        """With those that were being loaded when this was called."""
        if self._adoptions:
            await asyncio.wait(self._adoptions.values())
        return [upkeep.table for upkeep in self._by_player.get(user_id, ())]

    async def hand_over(self) -> None:
        self._stopping = True
        await asyncio.gather(*(table.finish() for table in self._tables.values()))

    async def _adopt(
        self, game_id: str, reader: Reader, new: LiveGame | None
    ) -> Table | AnySession:
        await self.rivals.back_off(game_id)
        if self._stopping:
            raise Unavailable("The game is moving to another worker; try again.")
        store = self._worker.store
        stored = new or (await store.game(game_id) if is_id(game_id) else None)
        if stored is None:
            raise NotFound("There is no game with that id.")
        claim, table = Claim(self._host.link, uris.full(uris.game(game_id)), self.answer), None
        try:
            if towards_owner := await claim.take():
                claim.release()
                return towards_owner
            events = [] if new else await store.events(game_id)
            table = await loading.replay(self._worker, stored, events, reader)
            await loading.take_over(table, is_new=bool(new))
            if table.closed or not claim.is_held:
                raise Unavailable("The game is moving to another worker; try again.")
        except BaseException as error:
            claim.release()
            if table and table.closed:
                self.rivals.lost(game_id)
            if isinstance(error, Invalid):
                raise self._unplayable.add(game_id, error, is_new=bool(new)) from None
            raise
        table.on_close.append(claim.release)
        self._claims[table] = claim
        self._keep(table)
        if not claim.is_whole:
            self._host.spawn(self.rivals.extend(table, claim))
        return table

    def _keep(self, table: Table) -> None:
        header = table.header
        upkeep = Upkeep(table, partial(self._unplayable.add, header.id))
        if has_reminders(header):
            Reminders(table)
        self._tables[header.id] = table
        for user in header.people:
            self._by_player[user].add(upkeep)

        def forget() -> None:
            del self._tables[header.id], self._claims[table]
            for user in header.people:
                self._by_player[user].discard(upkeep)
                if not self._by_player[user]:
                    del self._by_player[user]
            if not (table.archived or upkeep.has_unloaded or self._stopping):
                self.rivals.lost(header.id)
                self._on_dropped(header.id)

        table.on_close.append(forget)

    async def _router_joined(self, _: AnySession) -> None:
        for table, claim in self._claims.items():
            self._host.spawn(self.rivals.extend(table, claim))

    def _router_lost(self, _: AnySession) -> None:
        for table in [table for table, claim in self._claims.items() if not claim.is_held]:
            table.close()

    def _drop_all(self) -> None:
        for table in list(self._tables.values()):
            table.close()

    def _presence_changed(self, user: str | None) -> None:
        users = self._by_player if user is None else [user]
        for upkeep in {upkeep for each in users for upkeep in self._by_player.get(each, ())}:
            upkeep.review_presence()
