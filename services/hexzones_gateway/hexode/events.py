"""`/games/:id/events`: `start`, `move` and `disconnect`, each player's from where they left off.

The game's log is the buffer. The collection `hexode_listeners` keeps how much of it each player is
known to have heard: the answer to a ping, or a proper goodbye, vouches for what was sent before it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web
from pymongo.asynchronous.collection import AsyncCollection
from typing_extensions import TypedDict

from hexzones.client import Follower
from hexzones.protocol import times, uris
from hexzones.protocol.errors import CallError, Forbidden, Full
from hexzones.protocol.messages.internal import UserChanged
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying
from hexzones.service.store import collection
from hexzones_gateway.following import after, moves_since, wait_at_most
from hexzones_gateway.hexode.games import find_room, is_seated
from hexzones_gateway.hexode.messages import Disconnect, Event, Move, Sent
from hexzones_gateway.hexode.tokens import Bearer, Tokens
from hexzones_gateway.sockets import Socket, Sockets

_KEPT_SECONDS = 30 * 24 * 3600
_LOOK_AGAIN_SECONDS = 2
_PING_SECONDS = 8
_START: Event = {"name": "start", "params": {}}


class Heard(NamedTuple):
    events: int = 0
    """The first `start`, then one for each move."""
    paused: bool = False
    """Whether `disconnect` has come since the last `start`."""


class StoredListener(TypedDict):
    _id: str
    """The game and the user."""
    v: int
    at: datetime
    events: int
    paused: bool


class Events:
    def __init__(self, host: Host, tokens: Tokens, sockets: Sockets[Sent]) -> None:
        self.host, self.tokens, self._sockets = host, tokens, sockets
        self._listeners: AsyncCollection[StoredListener] = collection(
            host.database, "hexode_listeners"
        )

    async def create_indexes(self) -> None:
        await self._listeners.create_index("at", expireAfterSeconds=_KEPT_SECONDS)

    async def listen(self, request: web.Request) -> web.WebSocketResponse:
        bearer = await self.tokens.listener(request)
        room = await find_room(self.host.link, request.match_info["id"])
        if room["status"] != "waiting" and not is_seated(bearer.actor.id, room):
            raise Forbidden("A game's events are for its players.")
        stored = await self._listeners.find_one({"_id": _key(room["id"], bearer)})
        heard = Heard(stored["events"], stored["paused"]) if stored else Heard()

        async def attend(socket: Socket[Sent]) -> None:
            await Listener(self, socket, bearer, room["id"], heard).attend()

        options = {"heartbeat": _PING_SECONDS, "autoping": False, "autoclose": False}
        return await self._sockets.serve(request, str(bearer.actor.address), attend, **options)

    async def remember(self, game_id: str, bearer: Bearer, heard: Heard) -> None:
        change = {
            "$max": {"events": heard.events},
            "$set": {"paused": heard.paused, "at": times.now(), "v": FORMAT},
        }
        await self._listeners.update_one({"_id": _key(game_id, bearer)}, change, upsert=True)


def _key(game_id: str, bearer: Bearer) -> str:
    return f"{game_id} {bearer.actor.id}"


class Listener:
    """One connection."""

    def __init__(
        self, events: Events, socket: Socket[Sent], bearer: Bearer, game_id: str, heard: Heard
    ) -> None:
        self._events, self._socket, self._bearer, self._id = events, socket, bearer, game_id
        self._sent = self._heard = heard
        self._pinged: dict[bytes, Heard] = {}
        self._frames_sent = 0

    async def attend(self) -> None:
        socket = self._socket
        async with self._bearer.actor.online():
            tasks = [asyncio.create_task(self._run(job)) for job in (self._tell, self._watch_token)]
            try:
                async for frame in socket.frames():
                    if frame.type is WSMsgType.PING:
                        await socket.write(socket.response.pong(frame.data))
                    elif frame.type is WSMsgType.PONG and bytes(frame.data) in self._pinged:
                        await self._confirm(self._pinged.pop(bytes(frame.data)))
                    elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                        await socket.send({"error": "This socket only sends; move over HTTP."})
            finally:
                for task in tasks:
                    task.cancel()
            if socket.said_goodbye:
                await self._confirm(self._sent)

    async def _confirm(self, heard: Heard) -> None:
        if heard != self._heard and await self._events.host.attempt(
            self._events.remember(self._id, self._bearer, heard)
        ):
            self._heard = heard

    async def _run(self, job: Callable[[], Awaitable[None]]) -> None:
        await self._events.host.attempt(self._close_if_refused(job))

    async def _close_if_refused(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await job()
        except CallError as error:
            await asyncio.shield(self._socket.close(WSCloseCode.POLICY_VIOLATION, str(error)))

    async def _watch_token(self) -> None:
        """Else a banned player would stay online, and the opponent could never claim the game."""
        changed = asyncio.Event()

        def take(change: UserChanged) -> None:
            if change["user"] == self._bearer.actor.id:
                changed.set()

        changes = await self._events.host.link.subscribe(uris.USER_CHANGED, take)
        try:
            while True:
                await self._check_token()
                await changed.wait()
                changed.clear()
        finally:
            changes.cancel()

    async def _check_token(self) -> None:
        await keep_trying(partial(self._events.tokens.holder, self._bearer.user_token))

    async def _tell(self) -> None:
        await self._until_started()
        game = await keep_trying(partial(self._bearer.actor.follow, self._id))
        try:
            await self._tell_game(game)
        finally:
            game.close()

    async def _until_started(self) -> None:
        news = asyncio.Event()
        notices = await self._bearer.actor.notices(lambda _: news.set())
        find = partial(find_room, self._events.host.link, self._id)
        try:
            while (room := await keep_trying(find))["status"] == "waiting":
                await wait_at_most(_LOOK_AGAIN_SECONDS, news.wait())
                news.clear()
        finally:
            notices.cancel()
        if not is_seated(self._bearer.actor.id, room):
            raise Full("The game has started without you.")

    async def _tell_game(self, game: Follower) -> None:
        ids = [user["id"] for user in game.state["players"]]
        other = 1 - ids.index(self._bearer.actor.id)
        while True:
            await self._check_token()
            if not self._sent.events:
                await self._send(_START, events=1)
            state = game.state
            moves = await moves_since(game, self._sent.events - 1)
            result = state["result"]
            away = result["reason"] != "rules" if result else not state["online"][other]
            if self._sent.paused and (moves or not away):
                await self._send(_START, paused=False)
            for move in moves:
                tile, units = map(int, move["move"].split(":"))
                made: Move = {"tileId": tile, "units": units, "userId": ids[move["seat"]]}
                await self._send({"name": "move", "params": made}, events=self._sent.events + 1)
            if away and not self._sent.paused:
                gone: Disconnect = {"userId": ids[other], "tileId": ids[other]}
                await self._send({"name": "disconnect", "params": gone}, paused=True)
            if result:
                return
            await after(game, state)

    async def _send(self, event: Event, **progress: Any) -> None:
        socket = self._socket
        if not await socket.send(event):
            await asyncio.Future()  # The connection is ending, and will cancel this task.
        self._sent = self._sent._replace(**progress)
        self._frames_sent += 1
        mark = str(self._frames_sent).encode()
        self._pinged[mark] = self._sent
        await socket.write(socket.response.ping(mark))
