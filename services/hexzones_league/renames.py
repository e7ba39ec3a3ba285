"""Takes a changed name to the leagues that a user has entered or made.

A deleted user also withdraws, and loses their row of the roster. A league outlives its organiser:
its secret still works, and an admin may run it.
"""

import re
from contextlib import suppress
from itertools import count

from hexzones.protocol.messages.internal import Rename
from hexzones.protocol.names import name_key
from hexzones.protocol.users import User
from hexzones.service.host import Host
from hexzones.service.renames import is_outdated
from hexzones_league import entering
from hexzones_league.editor import Editor, NoSuchLeague
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.store import Store


class Renames:
    def __init__(self, host: Host, store: Store, editor: Editor, games: Games) -> None:
        self._host, self._store, self._editor, self._games = host, store, editor, games

    async def mend(self, change: Rename) -> None:
        for league_id in await self._store.with_outdated(change["user"]):
            with suppress(NoSuchLeague):
                await self._mend(await self._editor.find(league_id), change["user"])

    async def _mend(self, league: League, user: User) -> None:
        """Its rooms get a new title before the league forgets the old one, and again after."""
        old, new = league.name, mended(league, user).name
        await self._retitle_rooms(old, new)
        league = await self._editor.change(league.id, lambda x: mended(x, user))
        await self._retitle_rooms(old, new)
        if "deleted" in user and (game := league.pairing_of(user["id"])):
            await self._games.attend(league, game)

    async def _retitle_rooms(self, old: str, new: str) -> None:
        if old != new:
            await self._host.link.call("internal.lobby.retitle", old=old, new=new)


def mended(league: League, user: User) -> League:
    if league.creator and is_outdated(league.creator, user):
        if "deleted" in user and _mentions(league.name, league.creator["username"]):
            league = league.changed(name=f"League {league.number}")
        league = league.changed(creator=user)
    place = league.place_of(user["id"])
    if place is None or not is_outdated(league.entrants[place].user, user):
        return league
    entrant = league.entrants[place]
    if "deleted" in user:
        league = league.changed(roster=[row for row in league.roster if row.code != entrant.code])
        return entering.without(league.with_entrant(place, user=user, code=None), user["id"])
    name = entrant.user["username"] if entrant.code else _distinct(league, user)
    return league.with_entrant(place, user={**user, "username": name})


def _distinct(league: League, user: User) -> str:
    """Guests may share a name, but no entrant may pass for another, or for a row of the roster."""
    others = [e.user["username"] for e in league.entrants if e.user["id"] != user["id"]]
    taken = set(map(name_key, [*others, *(row.name for row in league.roster)]))
    names = (user["username"] + (f" ({n})" if n > 1 else "") for n in count(1))
    return next(name for name in names if name_key(name) not in taken)


def _mentions(title: str, name: str) -> bool:
    """As a whole word, in the scripts that have spaces."""
    return bool(re.search(rf"(?<![a-z]){re.escape(name_key(name))}(?![a-z])", name_key(title)))
