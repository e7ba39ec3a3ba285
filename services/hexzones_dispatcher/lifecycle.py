"""Takes a room from opening to its end, and tells everyone who should know."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta

from pymongo.errors import PyMongoError

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Invalid, NotFound, Taken, Unavailable
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.results import Result
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store


class Lifecycle:
    def __init__(self, host: Host, store: Store, presence: Presence) -> None:
        self._host, self._store, self._presence = host, store, presence
        self.start_stalled_now = host.every(host.settings.sweep_seconds, self._start_stalled)

    async def find(self, room_id: str) -> Room:
        room = await self._store.room(room_id)
        if room is None:
            raise NotFound("There is no room with that id.")
        return room

    async def open(self, room: Room) -> Room | None:
        """Stores a new room, or finds the one that the same request made.

        None if its slot was taken in the meantime.
        """
        if await self._store.add_room(room):
            self._announce(room)
            return await self.started(room)
        stored = await self._store.room(room.id)
        return stored and await self.repeated(stored, room.request)

    async def repeated(self, stored: Room, request: str) -> Room:
        if stored.request != request:
            raise Taken("Another room has this id.", field="id")
        return await self.started(stored)

    async def change(self, room: Room, edit: Callable[[Room], Room]) -> tuple[Room, bool]:
        """Applies `edit` to the newest version of a room. Also says whether that changed it."""
        while (after := edit(room)) is not room:
            after = after.changed(version=room.version + 1)
            if await self._store.replace_room(room, after):
                self._announce(after, also=room)
                return after, True
            room = await self.find(room.id)
        return room, False

    async def started(self, room: Room) -> Room:
        """The room, with its game in being if its seats are frozen."""
        if room.status != "starting":
            return room
        try:
            await self._create_game(room)
        except (Invalid, Taken):
            await self.change(room, lambda r: r.closed() if r.status == "starting" else r)
            raise
        except Unavailable:
            self.start_stalled_now()
            raise
        try:
            room, changed = await self.change(
                room, lambda r: r.changed(status="started") if r.status == "starting" else r
            )
        except PyMongoError:
            self._tell_start(room)  # If that write went through, nobody else would.
            self.start_stalled_now()
            raise
        if changed:
            self._tell_start(room)
        return room

    def tell(self, room: Room, notice: Mapping[str, object], users: Sequence[str]) -> None:
        for user in users:
            audience = [user, room.partners[user]] if user in room.partners else [user]
            self._host.link.publish(uris.notice(user), notice, to=audience)

    async def games_ended(self, results: Sequence[Result]) -> None:
        ids = [result["id"] for result in results]
        if len(ids) > 1:  # Catching up, when nearly all are known already.
            ids = await self._store.open_among(ids)
        for room_id in ids:
            if room := await self._store.end_room(room_id):
                self._announce(room)

    async def close_deserted(self) -> None:
        if not self._presence.settled:
            return
        deadline = times.now() - timedelta(seconds=self._host.settings.room_idle_seconds)
        attended = []
        for room in await self._store.rooms_in("waiting"):
            if self._presence.is_online(room.user_ids[0]):
                attended.append(room.id)
            else:
                await self.change(
                    room,
                    lambda r: r.closed() if r.status == "waiting" and r.seen_at < deadline else r,
                )
        await self._store.mark_seen(attended)

    async def _start_stalled(self) -> None:
        for room in await self._store.rooms_in("starting"):
            with suppress(Invalid, Taken):
                await self.started(room)

    async def _create_game(self, room: Room) -> None:
        await self._host.link.call(
            "games.create",
            **room.model_dump(include={"id", "kind", "players", "options", "clock", "staging"}),
            private=room.private,
            rated=room.rated,
            locked=room.password is not None,
            partners=sorted(set(room.partners.values())),
        )

    def _tell_start(self, room: Room) -> None:
        self.tell(room, {"type": "start", "game": room.id}, room.user_ids)
        self._host.link.publish(uris.GAME_STARTED, {"id": room.id, "kind": room.kind}, to=[])

    def _announce(self, room: Room, also: Room | None = None) -> None:
        """`also` is the room before, whose players hear of it even if they have just left."""
        if room.status == "starting":
            return
        view = room.view()
        if not room.private:
            self._host.link.publish(uris.LOBBY_UPDATE, view, to=None)
        notice = {"type": "room", "room": view}
        self.tell(room, notice, room.user_ids)
        if also is not None:
            self.tell(also, notice, [user for user in also.user_ids if user not in room.user_ids])
