"""One connection: what it may send, and who it is signed in as."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing

from hexzones.client.entrant import Entrant
from hexzones.client.scoreboard import League
from hexzones.protocol.errors import CallError, Forbidden, Invalid
from hexzones.service.calls import named
from hexzones_gateway.coordinator import admin
from hexzones_gateway.coordinator.admin import Admin
from hexzones_gateway.coordinator.boards import notation
from hexzones_gateway.coordinator.events import Refusal, event
from hexzones_gateway.coordinator.messages import SignIn, read
from hexzones_gateway.coordinator.player import Player
from hexzones_gateway.coordinator.reception import Reception
from hexzones_gateway.coordinator.transport import Connection

_STATUS = {
    "forbidden": 403,
    "wrong_password": 403,
    "not_found": 404,
    "taken": 409,
    "rate_limited": 429,
    "unavailable": 503,
}
_RETRY_SECONDS = {"taken": 10, "rate_limited": 10, "unavailable": 1}
"""Bots sign in once per connection. When a refusal may pass, ending it has them try again."""
_WAITING_REQUESTS = 16


class Visitor:
    def __init__(self, reception: Reception, connection: Connection) -> None:
        self._reception, self._host, self._connection = reception, reception.host, connection
        self._requests: asyncio.Queue[tuple[str, object] | None] = asyncio.Queue()
        self._on_sign_out = AsyncExitStack()
        self._signed_in: SignIn | None = None
        self._welcome = ""
        self._player: Player | None = None
        self._admin: Admin | None = None
        self._host.spawn(self._serve())

    def receive(self, name: str, arguments: Sequence[object]) -> None:
        data = arguments[0] if arguments else None
        if name in ("signin", *admin.EVENTS):
            if self._requests.qsize() < _WAITING_REQUESTS:
                self._requests.put_nowait((name, data))
        elif name == "play" and self._player is not None:
            self._player.played(data)
        elif name == "player_ready" and self._player is not None:
            self._player.ready()

    def closed(self) -> None:
        self._requests.put_nowait(None)

    async def _serve(self) -> None:
        try:
            while request := await self._requests.get():
                name, data = request
                try:
                    await (
                        self._sign_in(data) if name == "signin" else self._admin_event(name, data)
                    )
                except Exception as error:
                    await self._refuse(name, named(error, name))
        finally:
            await self._sign_out()

    async def _sign_in(self, data: object) -> None:
        request = read(SignIn, data)
        league = await self._reception.find(request.tournament_id, self._connection.address)
        if request == self._signed_in:
            await self._connection.send(self._welcome)
            return
        await self._sign_out()
        try:
            await self._take_role(league, request)
        except BaseException:
            await self._sign_out()
            raise
        self._signed_in = request
        await self._connection.send(self._welcome)
        is_viewer = request.user_role == "viewer"
        self._on_sign_out.enter_context(
            self._reception.attend(league, self._connection, viewer=is_viewer)
        )
        if self._player is not None:
            self._on_sign_out.callback(asyncio.create_task(self._play(self._player)).cancel)

    async def _take_role(self, league: League, request: SignIn) -> None:
        link, connection = self._host.link, self._connection
        if league["seats"] != 2:
            raise Invalid(f"This league's games have {league['seats']} seats; Socket.IO has two.")
        written = notation(league["kind"], league["options"])
        self._welcome = event("ok_signin")
        if request.user_role == "admin":
            self._admin = Admin(link, league, request.user_password, connection.address)
            await self._admin.check()
            self._welcome = event("ok_signin", {"game": written.game})
        elif request.user_role == "player":
            entering = self._reception.enter(league, request, connection.address)
            user_id = await self._on_sign_out.enter_async_context(entering)
            entrant = await Entrant.open(link, league["id"], as_user=user_id)
            self._player = Player(
                connection, self._on_sign_out.enter_context(closing(entrant)), written
            )

    async def _sign_out(self) -> None:
        self._signed_in = self._player = self._admin = None
        await self._on_sign_out.aclose()

    async def _admin_event(self, name: str, data: object) -> None:
        if self._admin is None:
            raise Forbidden(admin.NEEDS_SECRET)
        await self._admin.handle(name, data)

    async def _play(self, player: Player) -> None:
        """It ends only by a failure, and then the bot starts afresh on a new connection."""
        await self._host.attempt(player.run())
        await self._connection.drop()

    async def _refuse(self, name: str, error: CallError) -> None:
        refusal: Refusal = {"status": _STATUS.get(error.name, 400), "message": str(error)}
        if name != "signin":
            await self._connection.send(event("refused", {"event": name, **refusal}))
            return
        await self._connection.send(event("error_signin", refusal))
        if error.name in _RETRY_SECONDS and self._signed_in is None:
            self._on_sign_out.callback(
                asyncio.create_task(self._drop_after_pause(error.name)).cancel
            )

    async def _drop_after_pause(self, reason: str) -> None:
        await asyncio.sleep(_RETRY_SECONDS[reason])
        await self._connection.drop()
