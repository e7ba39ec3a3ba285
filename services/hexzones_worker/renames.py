"""Takes a changed name to the user's games, stored and in memory.

A deleted user also resigns, and loses their chat. A chat line's event stays, blank, since the
events' numbers must have no gap.
"""

from contextlib import suppress

from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, GameOver, Invalid, Unavailable
from hexzones.protocol.messages.internal import Rename
from hexzones.protocol.users import User
from hexzones.service.host import Host
from hexzones.service.renames import is_outdated
from hexzones_worker.ownership import Ownership
from hexzones_worker.player_store import PlayerStore, Status
from hexzones_worker.progress import Progress
from hexzones_worker.referee import Step
from hexzones_worker.table import Table


async def resign_for(host: Host, game_id: str, user_id: str) -> None:
    """A game that the installed rules cannot replay has no seat to resign from, and is aborted."""
    with suppress(GameOver, Forbidden):
        try:
            await host.link.call(uris.game(game_id, "resign"), asUser=user_id)
        except Invalid:
            await host.link.call(uris.game(game_id, "end"))


class Renames:
    def __init__(self, host: Host, store: PlayerStore, ownership: Ownership) -> None:
        self._host, self._store, self._ownership = host, store, ownership

    async def mend(self, change: Rename) -> None:
        """Running games come first, so that one that ends in the meantime is not missed."""
        user = change["user"]
        await self._mend_stored(change, "live")
        await self._mend_tables(user)
        has_left = "deleted" not in user or await self._resign_all(user["id"])
        await self._mend_stored(change, "over")
        await self._mend_tables(user)  # Those that were loaded just before their turn.
        if not has_left:
            raise Unavailable("A deleted user has not resigned all their games yet.")

    async def _mend_stored(self, change: Rename, status: Status) -> None:
        """The name is written last, since it marks a game as done."""
        user = change["user"]
        is_deleted = "deleted" in user
        # The last look is at every game: a replica may have stored a line just before it died.
        only_outdated = not (is_deleted and change["settled"])
        async for seats in self._store.seats(user, status, only_outdated=only_outdated):
            if is_deleted:
                await self._store.blank_chat(seats)
            await self._store.rename(list(seats), user)

    async def _mend_tables(self, user: User) -> None:
        for table in await self._ownership.tables_of(user["id"]):
            seat = table.header.seats[user["id"]]
            if is_outdated(table.header.players[seat], user):
                with suppress(Unavailable, Invalid):  # Its players miss only the announcement.
                    await _reseat(table, seat, user)
                table.show_as(seat, user)
                if "deleted" in user:  # A line may have been stored up to this moment.
                    await self._store.blank_chat({table.header.id: seat})

    async def _resign_all(self, user_id: str) -> bool:
        games = await self._store.running_ids(user_id)
        return all([await self._host.attempt(resign_for(self._host, g, user_id)) for g in games])


async def _reseat(table: Table, seat: int, user: User) -> None:
    def decide(game: Progress) -> Step:
        table.show_as(seat, user)
        return Step({"type": "status", "renamed": True})

    await table.act(decide)
