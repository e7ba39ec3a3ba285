"""Publishes `.update` for every game of Hexammon, however it was made and whoever moves.

The protocol has no way to ask for a game's state, so a client that missed an update would wait for
ever. The collection `hexammon_feeds` keeps how far each game has been told. A feed leaves a game
that pauses, so that the game can rest, and goes on from there when something happens in it.
"""

from datetime import datetime
from typing import NotRequired

from pymongo.asynchronous.collection import AsyncCollection
from typing_extensions import TypedDict

from hexzones.client import Follower
from hexzones.protocol import times, uris
from hexzones.protocol.messages.games import State
from hexzones.protocol.messages.internal import AwakeGame, GameStarted
from hexzones.service.followers import Followers
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying
from hexzones.service.store import collection
from hexzones_gateway.following import after, stored_moves
from hexzones_gateway.hexammon import views
from hexzones_gateway.hexammon.calls import KIND
from hexzones_gateway.hexammon.realm import Realm

_SWEEPS_APART = 10
"""Only what was announced to nobody needs the sweep, and it may list every live game."""
_ENDED_KEPT_SECONDS = 3600
"""So that a sweep which still saw the game as live does not tell it all again."""


class Told(TypedDict):
    _id: str
    """The game."""
    v: int
    ply: int
    turn: NotRequired[int | None]
    """A resignation changes it without a move."""
    endedAt: datetime | None


class Feeds:
    def __init__(self, host: Host, realm: Realm) -> None:
        self._host, self._realm = host, realm
        self._told: AsyncCollection[Told] = collection(host.database, "hexammon_feeds")
        self._followers = Followers(host, self._feed)
        self._sweep_now = host.every(_SWEEPS_APART * host.settings.sweep_seconds, self._sweep)

    async def watch(self) -> None:
        await self._host.build_indexes(
            self._told.create_index("endedAt", expireAfterSeconds=_ENDED_KEPT_SECONDS)
        )
        await self._host.link.subscribe(uris.GAME_STARTED, self._announced)
        await self._host.link.subscribe(uris.GAME_AWAKE, self._announced)
        await self._host.link.subscribe(uris.SERVICE_LEFT, lambda _: self._sweep_now())
        self._realm.on_change.append(self._start_over)

    def _start_over(self) -> None:
        self._followers.leave_all()
        self._sweep_now()

    def _announced(self, game: GameStarted | AwakeGame) -> None:
        if game["kind"] == KIND and self._realm.is_ours:
            self._followers.want(game["id"])

    def _found(self, game_ids: set[str]) -> None:
        for game_id in game_ids if self._realm.is_ours else ():
            self._followers.want(game_id, swept=True)

    async def _sweep(self) -> None:
        """Finds the games that are awake, and those whose end has not been told."""
        if not self._realm.is_ours:
            return
        listed = await self._host.link.call("internal.games.awake", kind=KIND)
        awake = {game["id"] for game in listed["games"]}
        self._found(awake)
        unfinished = {told["_id"] async for told in self._told.find({"endedAt": None}, {"_id": 1})}
        self._found(await self._over_among(unfinished - awake))

    async def _over_among(self, game_ids: set[str]) -> set[str]:
        """Asking a game itself would wake it."""
        over, cursor = set(game_ids), None
        while over:
            page = await self._host.link.call("internal.games.live", after=cursor)
            over -= {game["id"] for game in page["games"]}
            if (cursor := page["next"]) is None:
                break
        return over

    async def _feed(self, game: Follower) -> None:
        key = {"_id": game.id}
        new: Told = {"_id": game.id, "v": FORMAT, "ply": 0, "endedAt": None}
        told = await self._told.find_one_and_update(key, {"$setOnInsert": new}, upsert=True) or new
        if not told["endedAt"]:
            state = await self._tell(game, told)
            await keep_trying(lambda: self._note(state))

    async def _tell(self, game: Follower, told: Told) -> State:
        """Until the game is over or paused. Returns the State that it has told."""
        audience, players, ply = await self._audience(game.id), game.state["players"], told["ply"]
        last = (await stored_moves(game, ply - 1, ply))[0] if ply else None
        turn = told.get("turn", last["turn"] if last else 0)
        while True:
            state, before = game.state, (ply, turn)
            for last in await stored_moves(game, ply, state["ply"]):
                self._realm.publish(game.id, views.game_state(players, last, last), audience)
                turn = last["turn"]
            if state["turn"] != turn:  # Someone resigned or ran out of time.
                self._realm.publish(game.id, views.game_state(players, last, state), audience)
            ply, turn = state["ply"], state["turn"]
            if state["status"] != "running":
                return state
            if (ply, turn) != before:
                await self._host.attempt(self._note(state))  # Starting over would tell it twice.
            await after(game, state)

    async def _note(self, state: State) -> None:
        ended = {"endedAt": times.now()} if state["result"] else {}
        await self._told.update_one(
            {"_id": state["id"], "ply": {"$lte": state["ply"]}},
            {"$set": {"ply": state["ply"], "turn": state["turn"], **ended}},
        )

    async def _audience(self, game_id: str) -> list[str] | None:
        room = await self._host.link.call("lobby.get", id=game_id)
        if not (room["private"] or room["locked"]):
            return None
        profiles = [await self._host.users.get(user["id"]) for user in room["players"]]
        return [name for one in profiles for name in (one.user["id"], one.partner) if name]
