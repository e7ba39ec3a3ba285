"""Takes a room from opening to its end, and tells everyone who should know."""

from collections.abc import Awaitable, Callable, Sequence

from pymongo.errors import PyMongoError

from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, NotFound, Taken, Unavailable
from hexzones.protocol.messages.games import PastGame
from hexzones.protocol.messages.internal import GameStarted
from hexzones.protocol.messages.rooms import Notice, PendingNotice
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store


class Lifecycle:
    def __init__(self, host: Host, store: Store, presence: Presence) -> None:
        self._host, self._store, self._presence = host, store, presence
        self.before_start: list[Callable[[Room], Awaitable[None]]] = []
        """Awaited when a game exists and nobody has heard of it. It may come twice."""
        self.on_challenge: list[Callable[[], None]] = []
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
            if room.challenged:
                self.tell(room, {"type": "challenge", "room": room.view()}, [room.challenged])
                self.tell_pending(room.challenged)
                for listener in self.on_challenge:
                    listener()
            return await self.follow_presence(await self.started(room))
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
                self._tell_offers(room, after)
                return after, True
            room = await self.find(room.id)
        return room, False

    async def follow_presence(self, room: Room) -> Room:
        """Looks again after each write, since someone may have come or gone during it."""
        changed = room.status == "waiting" or room.awaits_rematch
        while changed:
            room, changed = await self.change(room, self.attended)
        return room

    def attended(self, room: Room) -> Room:
        return room.attended(self._presence.is_offline) if self._presence.settled else room

    async def drop_seeks(self, users: Sequence[str]) -> None:
        for user in await self._store.seekers(users):
            await self._store.dequeue(user)
            self.tell_pending(user)

    async def started(self, room: Room) -> Room:
        """The room, with its game in being if its seats are frozen."""
        if room.status != "starting":
            return room
        try:
            await self._create_game(room)
        except Unavailable:
            self.start_stalled_now()
            raise
        except CallError:
            # The worker ends a game that it cannot show, and that news may come first.
            await self.change(room, lambda r: r.closed() if r.status in ("starting", "over") else r)
            raise
        try:
            for listener in self.before_start:
                await listener(room)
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

    async def started_or_closed(self, room: Room) -> Room | None:
        """As `started`, for a caller that is not about this room: None if its game was refused."""
        try:
            return await self.started(room)
        except Unavailable:
            raise
        except CallError:
            return None

    def tell(self, room: Room, notice: Notice, users: Sequence[str]) -> None:
        for user in users:
            audience = [user, room.partners[user]] if user in room.partners else [user]
            self._host.link.publish(uris.notice(user), notice, to=audience)

    def tell_pending(self, user: str) -> None:
        """Has each of the user's connections ask `lobby.pending` again."""
        self._host.link.publish(uris.notice(user), PendingNotice(type="pending"), to=[user])

    async def games_ended(self, results: Sequence[PastGame]) -> None:
        ids = [result["id"] for result in results]
        if len(ids) > 1:  # Catching up, when nearly all are known already.
            ids = await self._store.open_among(ids)
        for room_id in ids:
            if room := await self._store.end_room(room_id):
                self._announce(room)

    async def _start_stalled(self) -> None:
        for room in await self._store.rooms_in("starting"):
            await self.started_or_closed(room)

    async def _create_game(self, room: Room) -> None:
        """The names are asked for afresh: the room's copies may not have been mended yet."""
        room = room.changed(players=[(await self._host.users.get(u)).user for u in room.user_ids])
        await self._host.link.call(
            "games.create",
            **room.model_dump(include={"id", "kind", "players", "options", "clock", "staging"}),
            private=room.private,
            rated=room.rated,
            takebacks=room.takebacks,
            locked=room.password is not None,
            partners=sorted(set(room.partners.values())),
            partnerOf=room.partners,
        )

    def _tell_start(self, room: Room) -> None:
        self.tell(room, {"type": "start", "game": room.id}, room.user_ids)
        self._host.link.publish(uris.GAME_STARTED, GameStarted(id=room.id, kind=room.kind), to=[])

    def _tell_offers(self, before: Room, after: Room) -> None:
        for user in set(before.rematch_by) - set(after.rematch_by):
            notice: Notice = {"type": "rematchWithdrawn", "game": after.id, "by": user}
            self.tell(after, notice, after.user_ids)
        if before.challenged and before.status != after.status:
            self.tell_pending(before.challenged)
        if before.rematch_by != after.rematch_by:
            for user in after.user_ids:
                self.tell_pending(user)

    def _announce(self, room: Room, also: Room | None = None) -> None:
        """`also` is the room before, whose players hear of it even if they have just left."""
        if room.status == "starting":
            return
        view = room.view()
        if not room.private:
            self._host.link.publish(uris.LOBBY_UPDATE, view, to=None)
        notice: Notice = {"type": "room", "room": view}
        # The challenged user first hears of it from a notice of its own.
        self.tell(room, notice, room.user_ids if also is None else room.concerned)
        if also is not None:
            self.tell(also, notice, [user for user in also.user_ids if user not in room.user_ids])
