"""Publishes `.update` for every game of Hexammon, however it was made and whoever moves.

The protocol has no way to ask for a game's state, so a client that missed an update would wait for
ever. The collection `hexammon_feeds` keeps how far each game has been told.
"""

import asyncio
from typing import Any

from hexzones.client import Follower
from hexzones.protocol import times, uris
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying
from hexzones_gateway.following import after, stored_moves
from hexzones_gateway.hexammon import views
from hexzones_gateway.hexammon.calls import KIND
from hexzones_gateway.hexammon.realm import Realm

_SWEEPS_APART = 10
"""Only a start that was announced to nobody needs the sweep, and it reads every live game."""
_ENDED_KEPT_SECONDS = 3600
"""So that a sweep which still saw the game as live does not tell it all again."""


class Feeds:
    def __init__(self, host: Host, realm: Realm) -> None:
        self._host, self._realm = host, realm
        self._told = host.database["hexammon_feeds"]
        self._feeds: dict[str, asyncio.Task[bool]] = {}
        self._sweep_now = host.every(_SWEEPS_APART * host.settings.sweep_seconds, self._sweep)

    async def watch(self) -> None:
        await self._host.build_indexes(
            self._told.create_index("endedAt", expireAfterSeconds=_ENDED_KEPT_SECONDS)
        )
        await self._host.link.subscribe(uris.GAME_STARTED, self._found)
        await self._host.link.subscribe(uris.GAME_ADOPTED, self._found)
        await self._host.link.subscribe(uris.SERVICE_LEFT, lambda _: self._sweep_now())
        self._realm.on_change.append(self._start_over)

    def _start_over(self) -> None:
        for feed in self._feeds.values():
            feed.cancel()
        self._feeds = {}
        self._sweep_now()

    async def _sweep(self) -> None:
        """Following a game that has no owner would wake it, so that waits until it is adopted."""
        if not self._realm.is_ours:
            return
        link = self._host.link
        games = set(await self._told.distinct("_id", {"endedAt": None}))
        page: Any = {}
        while page.get("next", True):
            page = await link.call("internal.games.live", after=page.get("next"))
            if live := [game["id"] for game in page["games"] if game["kind"] == KIND]:
                games.update(live)
                games.difference_update(await link.call("internal.router.unowned", live))
        for game_id in games:
            self._found({"id": game_id, "kind": KIND})

    def _found(self, game: Any) -> None:
        feeds, game_id = self._feeds, game["id"]
        if game["kind"] == KIND and self._realm.is_ours and game_id not in feeds:
            feed = self._host.attempt(keep_trying(lambda: self._feed(game_id)))
            feeds[game_id] = asyncio.create_task(feed)
            feeds[game_id].add_done_callback(lambda _: feeds.pop(game_id))

    async def _feed(self, game_id: str) -> None:
        key = {"_id": game_id}
        new: dict[str, Any] = {"v": FORMAT, "ply": 0, "endedAt": None}
        told = await self._told.find_one_and_update(key, {"$setOnInsert": new}, upsert=True) or new
        if told["endedAt"]:
            return
        audience = await self._audience(game_id)
        game = await Follower.open(self._host.link, game_id)
        try:
            await self._tell(game, told["ply"], audience)
        finally:
            game.close()
        await keep_trying(lambda: self._told.update_one(key, {"$set": {"endedAt": times.now()}}))

    async def _tell(self, game: Follower, ply: int, audience: list[str] | None) -> None:
        players = game.state["players"]
        last = (await stored_moves(game, ply - 1, ply))[0] if ply else None
        turn = last["turn"] if last else 0
        while True:
            state = game.state
            for last in await stored_moves(game, ply, state["ply"]):
                self._realm.publish(game.id, views.game_state(players, last, last), audience)
                turn = last["turn"]
            if state["turn"] != turn:  # Someone resigned or ran out of time.
                self._realm.publish(game.id, views.game_state(players, last, state), audience)
                turn = state["turn"]
            if state["result"]:
                return
            if state["ply"] > ply:
                ply = state["ply"]
                noting = self._told.update_one({"_id": game.id}, {"$max": {"ply": ply}})
                await self._host.attempt(noting)  # Starting over would tell these moves twice.
            await after(game, state)

    async def _audience(self, game_id: str) -> list[str] | None:
        room = await self._host.link.call("lobby.get", id=game_id)
        if not (room["private"] or room["locked"]):
            return None
        profiles = [await self._host.users.get(user["id"]) for user in room["players"]]
        return [name for one in profiles for name in (one.user["id"], one.partner) if name]
