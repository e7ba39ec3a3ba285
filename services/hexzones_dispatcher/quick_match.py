"""Quick match: one queue for each game, options and clock, and at most one ticket a user."""

import json
from contextlib import suppress
from datetime import timedelta
from typing import cast
from uuid import uuid4

from hexzones.protocol import times
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages import rooms as messages
from hexzones.protocol.messages.basic import Empty, TimeControl
from hexzones.protocol.requests import Nothing, Seek
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.rules import all_options, rules_for
from hexzones_dispatcher.documents import Pairing, Queue, SoughtGame
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.lobby import empty_room
from hexzones_dispatcher.store import Store

_EMPTY_QUEUE_KEPT = timedelta(minutes=10)


class QuickMatch:
    def __init__(self, host: Host, store: Store, lifecycle: Lifecycle, presence: Presence) -> None:
        self._host, self._store, self._lifecycle, self._presence = host, store, lifecycle, presence

    async def seek(self, caller: Caller, request: Seek) -> messages.Ticket:
        rules = rules_for(request.kind, request.options)
        terms: messages.Seek = {
            "kind": request.kind,
            "clock": cast(TimeControl | None, request.clock),
            "options": all_options(rules),
        }
        key, ticket = json.dumps(terms, sort_keys=True), request.id or str(uuid4())
        game: SoughtGame = {**terms, "seats": rules.seats}
        await self._host.users.get(caller.user)
        self._host.limiter.spend(rates.NEW_ROOMS, caller.user)
        queue = await self._store.enqueue(key, game, caller.user, caller.user + ticket)
        self._lifecycle.tell_pending(caller.user)
        await self._serve(queue)
        return {"id": ticket}

    async def unseek(self, caller: Caller, request: Nothing) -> Empty:
        await self._lifecycle.drop_seeks([caller.user])
        return {}

    async def sweep(self) -> None:
        """Finishes what a dispatcher that died had begun."""
        await self._store.delete_empty_queues(times.now() - _EMPTY_QUEUE_KEPT)
        for queue in await self._store.queues():
            await self._serve(queue)

    async def _serve(self, queue: Queue | None) -> None:
        while queue is not None:
            key, seats = queue["_id"], queue["game"]["seats"]
            ready = [
                t["user"] for t in queue["waiting"] if not self._presence.is_offline(t["user"])
            ]
            if users := await self._first_table(ready, seats):
                await self._store.pair(key, users, str(uuid4()))
            elif not queue["paired"]:
                return
            else:
                for pairing in queue["paired"]:
                    with suppress(Invalid):  # Its plug-in is gone or faulty.
                        await self._seat(queue["game"], pairing)
                    await self._store.forget_pairing(key, pairing["room"])
                    for user in pairing["users"]:
                        self._lifecycle.tell_pending(user)
                return
            queue = await self._store.queue(key)

    async def _first_table(self, ready: list[str], seats: int) -> list[str] | None:
        """Those who have waited longest, with no block between any two of them."""
        for first in range(len(ready) - seats + 1):
            table: list[str] = []
            for user in ready[first:]:
                if not await self._host.users.blocks_any(user, table):
                    table.append(user)
                if len(table) == seats:
                    return table
        return None

    async def _seat(self, game: SoughtGame, pairing: Pairing) -> None:
        profiles = [await self._host.users.get(user) for user in pairing["users"]]
        rated = not any(profile.user["guest"] for profile in profiles)
        room = empty_room(
            pairing["room"],
            game["kind"],
            game["options"],
            clock=game["clock"],
            rated=rated,
            seat="random",
        )
        for profile in profiles:
            room = room.joined_by(profile)
        await self._lifecycle.open(room)
