"""One connection: a user of its own, who plays one game at a time."""

import asyncio
import random
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Literal, NamedTuple
from uuid import uuid4

from aiohttp import WSMsgType

from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, GameOver, Invalid, NotFound
from hexzones.protocol.messages.rooms import Notice
from hexzones.service import rates
from hexzones.service.calls import named
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying
from hexzones_gateway.acting import Actor, Actors
from hexzones_gateway.following import wait_at_most
from hexzones_gateway.messages import Message
from hexzones_gateway.reversi import messages
from hexzones_gateway.reversi.messages import KIND, OPTIONS, Sent
from hexzones_gateway.reversi.pairing import Pairing
from hexzones_gateway.sockets import Socket, Sockets

_LOOK_AGAIN_SECONDS = 15
_LATE_PAIRING_SECONDS = 3
"""A ticket may have been matched just before it was withdrawn, with its game still to start."""


class Shared(NamedTuple):
    """What all the connections share."""

    host: Host
    actors: Actors
    sockets: Sockets[Sent]
    clients: dict[str, "Client"]
    client_ids: dict[str, str]
    """By user id."""


class Client:
    def __init__(self, shared: Shared, socket: Socket[Sent], address: str) -> None:
        self.id = str(uuid4())
        self._shared, self._host, self._socket, self._address = shared, shared.host, socket, address
        self._actor: Actor | None = None
        self._signing_in = asyncio.Lock()
        self._on_leaving = AsyncExitStack()
        self._seeking = False
        self._expected: str | None = None
        """The game that this client is in, or is being seated in."""
        self._pairing: Pairing | None = None
        self._last_opponent: str | None = None
        """Once their game is over, and until either goes on to another."""
        self._started: list[str] = []
        self._seen: set[str] = set()
        self._news = asyncio.Event()

    async def attend(self) -> None:
        self._shared.clients[self.id] = self
        playing = asyncio.create_task(self._host.attempt(self._play_games()))
        try:
            await self._socket.send({"type": "connection", "clientId": self.id})
            async for frame in self._socket.frames():
                if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    await self._answer(frame.data)
        finally:
            del self._shared.clients[self.id]
            playing.cancel()
            leaving = self._leave()
            if self._shared.sockets.stopping:
                await leaving
            else:
                self._host.spawn(leaving)

    async def _answer(self, data: str | bytes) -> None:
        try:
            await self._handle(messages.read(data))
        except Exception as error:
            # On `pairError` the client clears its board. It ignores a type that it does not know.
            kind: Literal["error", "pairError"] = "error" if self._expected else "pairError"
            await self._socket.send({"type": kind, "message": str(named(error, "reversi"))})

    async def _handle(self, message: Message) -> None:
        match message:
            case messages.Move() if self._pairing:
                await self._pairing.move(message.square)
            case messages.Move():
                raise Invalid("You are not in a game.")
            case messages.GameEnd() if self._pairing:
                await self._pairing.give_up()
            case messages.ConnectById():
                await self._pair_with(self._shared.clients.get(message.opponent_id))
            case messages.ConnectRandomly() | messages.Prepare() if self._expected:
                raise Invalid("You are in a game.")
            case messages.ConnectRandomly():
                await self._start_seeking(await self._sign_in(message.username))
            case messages.Prepare():
                await self._stop_seeking(await self._sign_in(message.username))

    async def _sign_in(self, name: str | None = None) -> Actor:
        """Makes this client's user on first need, and gives it the name."""
        async with self._signing_in:
            if self._actor is not None and name is None:
                return self._actor
            if self.id not in self._shared.clients:
                raise NotFound("That player has left.")
            actor = await self._shared.actors.guest("reversi", self.id, name or "", self._address)
            if self._actor is None:
                self._on_leaving.callback((await actor.notices(self._take_notice)).cancel)
                await self._on_leaving.enter_async_context(actor.online())
                self._shared.client_ids[actor.id] = self.id
                self._on_leaving.callback(self._shared.client_ids.pop, actor.id)
                self._actor = actor
            return actor

    async def _start_seeking(self, actor: Actor) -> None:
        was_seeking, self._seeking, self._last_opponent = self._seeking, True, None
        try:
            await self._seek(actor)
        except CallError:
            self._seeking = was_seeking
            raise

    async def _seek(self, actor: Actor) -> None:
        await actor.call("lobby.seek", kind=KIND, options=OPTIONS, id=str(uuid4()))

    async def _stop_seeking(self, actor: Actor) -> None:
        if self._seeking:
            await actor.call("lobby.unseek")
            self._seeking = False

    async def _pair_with(self, other: "Client | None") -> None:
        if other is None or other is self or self._expected or other._expected:
            await self._socket.send({"type": "pairError"})
            return
        pair, game_id = random.sample([self, other], 2), str(uuid4())
        self._expected = other._expected = game_id
        try:
            actors = [await client._sign_in() for client in pair]
            self._host.limiter.spend(rates.NEW_ROOMS, actors[pair.index(self)].id)
            for client, actor in zip(pair, actors, strict=True):
                await client._stop_seeking(actor)
            players = [actor.id for actor in actors]
            await self._host.link.call(
                "lobby.start", id=game_id, kind=KIND, players=players, options=OPTIONS
            )
        except BaseException:
            for client in pair:
                if client._expected == game_id and client._pairing is None:
                    client._expected = None
            raise
        for client, actor in zip(pair, actors, strict=True):
            client._take_notice({"type": "start", "game": game_id})
            if client.id not in self._shared.clients:
                await self._abandon_games(actor)

    def _take_notice(self, notice: Notice) -> None:
        if notice["type"] != "start" or notice["game"] in self._seen:
            return
        game_id = notice["game"]
        self._seen.add(game_id)
        if self._expected in (None, game_id):
            self._expected, self._seeking, self._last_opponent = game_id, False, None
            self._started.append(game_id)
            self._news.set()
        else:
            self._host.spawn(self._end(game_id, None))

    async def _play_games(self) -> None:
        while True:
            await wait_at_most(_LOOK_AGAIN_SECONDS, self._news.wait())
            is_quiet = not self._news.is_set()
            self._news.clear()
            if self._actor is None:
                continue
            if is_quiet and self._seeking:
                await self._renew_search(self._actor)
            while self._started:
                await self._play(self._actor, self._started.pop())

    async def _renew_search(self, actor: Actor) -> None:
        """A restart of the router can lose a notice, and a long outage the ticket."""
        with suppress(CallError):
            for room in (await actor.call("lobby.mine"))["rooms"]:
                self._take_notice({"type": "start", "game": room["id"]})
            if self._seeking:
                await self._seek(actor)

    async def _play(self, actor: Actor, game_id: str) -> None:
        game = await keep_trying(partial(actor.follow, game_id))
        pairing = self._pairing = Pairing(self._host, self._socket, game, self._shared.client_ids)
        was_connected = pairing.opponent_id in self._shared.clients
        try:
            finished = await pairing.relay()
        finally:
            self._pairing = self._expected = None
        self._last_opponent = pairing.opponent_id
        if finished:
            await self._socket.send({"type": "gameEnd"})
        if not finished or (was_connected and pairing.opponent_id not in self._shared.clients):
            await self._unpair(pairing.opponent_id)

    async def _unpair(self, opponent_id: str) -> None:
        if self._last_opponent == opponent_id:
            self._last_opponent = None
            await self._socket.send({"type": "unpair", "opponentId": opponent_id})

    async def _leave(self) -> None:
        if other := self._shared.clients.get(self._last_opponent or ""):
            await other._unpair(self.id)
        async with self._signing_in:
            actor = self._actor
        async with self._on_leaving:
            if actor is None:
                return
            was_seeking = self._seeking
            await keep_trying(partial(self._stop_seeking, actor))
            await self._abandon_games(actor)
            if was_seeking and not self._shared.sockets.stopping:
                await asyncio.sleep(_LATE_PAIRING_SECONDS)
                await self._abandon_games(actor)

    async def _abandon_games(self, actor: Actor) -> None:
        """The opponent wins, unless it is the gateway that leaves."""
        for room in (await keep_trying(lambda: actor.call("lobby.mine")))["rooms"]:
            other = int(room["players"][0]["id"] == actor.id)
            await self._end(room["id"], None if self._shared.sockets.stopping else other)

    async def _end(self, game_id: str, winner: int | None) -> None:
        reason = "aborted" if winner is None else "abandoned"
        end = uris.game(game_id, "end")
        with suppress(GameOver):
            await keep_trying(lambda: self._host.link.call(end, winner=winner, reason=reason))
