"""Rematches. The first to ask fixes the new game's id, so all who ask land in the same one."""

from itertools import combinations
from uuid import uuid4

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Forbidden, Invalid
from hexzones.protocol.messages import rooms as messages
from hexzones.protocol.requests import Rematch
from hexzones.protocol.users import computer_level
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.users import are_blocked
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.room import Room


class Rematches:
    def __init__(self, host: Host, lifecycle: Lifecycle) -> None:
        self._host, self._lifecycle = host, lifecycle

    async def ask(self, caller: Caller, request: Rematch) -> messages.Rematch:
        user, room = caller.user, await self._lifecycle.find(request.id)
        if user not in room.user_ids:
            raise Forbidden("You did not play in this game.")
        if any("deleted" in player for player in room.players):
            raise Forbidden("There can be no rematch: a player of this game has been deleted.")
        if request.first is not None and caller.role != uris.SERVICE:
            raise Forbidden("Only a service may pass 'first'.")
        if request.first not in (None, *room.user_ids):
            raise Invalid("'first' must be one of the game's players.", field="first")
        if room.status != "over" and not (room.has_game and await self._is_over(room)):
            raise Invalid("Ask for a rematch once the game is over.")
        is_agreed = room.rematch_by and not room.awaits_rematch
        if not is_agreed and await self._is_blocked(room):
            raise Forbidden("You cannot have a rematch: one of you has blocked another.")

        def agree(room: Room) -> Room:
            room = self._lifecycle.attended(room)
            if user in room.rematch_by:
                return room
            return room.changed(
                status="over",
                rematch=room.rematch or str(uuid4()),
                rematch_by=[*room.rematch_by, user],
                rematch_first=room.rematch_first or request.first,
            )

        room, _ = await self._lifecycle.change(room, agree)
        if missing := [
            u for u in room.user_ids if u not in room.rematch_by and not computer_level(u)
        ]:
            self._lifecycle.tell(room, {"type": "rematch", "game": room.id, "by": user}, missing)
            return {"game": None}
        await self._lifecycle.open(_successor(room))
        return {"game": room.rematch}

    async def _is_blocked(self, room: Room) -> bool:
        profiles = [await self._host.users.get(user) for user in room.user_ids]
        return any(are_blocked(*pair) for pair in combinations(profiles, 2))

    async def _is_over(self, room: Room) -> bool:
        """The room hears of the end a moment after the players do."""
        return bool((await self._host.link.call(uris.game(room.id, "state")))["result"])


def _successor(room: Room) -> Room:
    return room.changed(
        id=room.rematch,
        version=1,
        request=f"rematch of {room.id}",
        staging=None,
        rematch=None,
        rematch_by=[],
        rematch_first=None,
        created_at=times.now(),
    ).frozen(room.rematch_seating)
