"""What a user waits in: rooms, challenges, a seek and rematch offers. Each ends when they cannot
be expecting a game from it any more.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import reduce

from hexzones.protocol import times
from hexzones.protocol.messages import rooms as messages
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.people_requests import Block
from hexzones.protocol.requests import Departure, Nothing
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_dispatcher.documents import SoughtGame
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store

_USERS_AT_ONCE = 1000

Leave = Callable[[Room, str], Room]


class Pending:
    def __init__(self, host: Host, store: Store, lifecycle: Lifecycle, presence: Presence) -> None:
        self._host, self._store, self._lifecycle, self._presence = host, store, lifecycle, presence
        self._came_or_went: set[str] = set()
        self.on_depart: list[Callable[[str], None]] = []
        self._review_now = host.every(host.settings.sweep_seconds, self._review)
        self.sweep_now = host.every(host.settings.sweep_seconds, self._sweep)
        presence.on_change.append(self._presence_changed)
        lifecycle.before_start.append(self._game_starts)

    async def get(self, caller: Caller, request: Nothing) -> messages.Pending:
        game = await self._store.sought_by(caller.user)
        rooms = await self._store.rooms_with_offers([caller.user])
        pending: messages.Pending = {
            "seek": None if game is None else _terms(game),
            "rematches": [{"game": r.id, "by": r.rematch_by} for r in rooms if r.awaits_rematch],
        }
        if challenges := await self._store.challenges_to([caller.user]):
            pending["challenges"] = [room.view() for room in challenges]
        return pending

    async def depart(self, caller: Caller, request: Departure) -> Empty:
        """A user has logged out or been banned, and would count as online for a while yet."""
        for listener in self.on_depart:
            listener(request.id)
        leave = Room.without if request.for_good else Room.left_behind_by
        await self._withdraw([request.id], leave)
        return {}

    async def block(self, caller: Caller, request: Block) -> Empty:
        """Ends the challenges and rematch offers between two users."""
        users = [request.by, request.user]
        challenges = await self._store.challenges_to(users)
        for room in challenges + await self._store.rooms_with_offers(users):
            if set(users).issubset(room.concerned):
                await self._edit(room, users, Room.without)
        return {}

    async def _game_starts(self, room: Room) -> None:
        """Nobody expects a second game while a fast clock runs."""
        if room.is_fast:
            await self._lifecycle.drop_seeks(room.user_ids)
            for offered in await self._store.rooms_with_offers(room.user_ids):
                await self._edit(offered, room.user_ids, Room.without)

    def _presence_changed(self, user: str | None) -> None:
        if user is None:
            self.sweep_now()
        else:
            self._came_or_went.add(user)
            self._review_now()

    async def _review(self) -> None:
        """If this fails, the sweep makes up for it."""
        while self._came_or_went:
            count = min(len(self._came_or_went), _USERS_AT_ONCE)
            users = [self._came_or_went.pop() for _ in range(count)]
            await self._follow_presence(users, await self._rooms_of(users))

    async def _sweep(self) -> None:
        waiting = await self._store.rooms_in("waiting")
        rooms = waiting + await self._store.rooms_with_offers()
        users = list(
            {user for room in rooms for user in room.concerned} | await self._store.seekers()
        )
        await self._follow_presence(users, rooms)
        await self._close_expired(waiting)
        for first in range(0, len(users), _USERS_AT_ONCE):
            some = users[first : first + _USERS_AT_ONCE]
            if banned := (await self._host.link.call("internal.auth.banned", some))["users"]:
                await self._withdraw(banned, Room.without)

    async def _follow_presence(self, users: list[str], rooms: list[Room]) -> None:
        if offline := list(filter(self._presence.is_offline, users)):
            await self._lifecycle.drop_seeks(offline)
        for room in rooms:
            await self._lifecycle.follow_presence(room)

    async def _close_expired(self, waiting: list[Room]) -> None:
        if not self._presence.settled:
            return
        attended = {room.id for room in waiting if self._presence.is_online(room.user_ids[0])}
        idle = timedelta(seconds=self._host.settings.room_idle_seconds)
        for room in waiting:
            if room.expires_at or room.id not in attended:
                await self._lifecycle.change(
                    room, lambda r: r.closed() if r.has_expired(times.now(), idle) else r
                )
        await self._store.mark_seen(list(attended))

    async def _withdraw(self, users: list[str], leave: Leave) -> None:
        await self._lifecycle.drop_seeks(users)
        for room in await self._rooms_of(users) + await self._store.challenges_to(users):
            await self._edit(room, users, leave)

    async def _edit(self, room: Room, users: list[str], leave: Leave) -> None:
        await self._lifecycle.change(room, lambda newest: reduce(leave, users, newest))

    async def _rooms_of(self, users: list[str]) -> list[Room]:
        return await self._store.waiting_rooms_of(users) + await self._store.rooms_with_offers(
            users
        )


def _terms(game: SoughtGame) -> messages.Seek:
    return {"kind": game["kind"], "clock": game["clock"], "options": game["options"]}
