"""A user token is the account's own. A game token is that token, the game's id and its password,
sealed with the deployment's secret: it outlives a restart, and dies with the user token."""

import hmac
import json
from base64 import urlsafe_b64encode
from typing import NamedTuple

from aiohttp import web
from cryptography.fernet import Fernet, InvalidToken

from hexzones.protocol.errors import Invalid, Unauthorized
from hexzones.service.host import Host
from hexzones_gateway.acting import Actor, Actors
from hexzones_gateway.hexode.views import our_id


class Bearer(NamedTuple):
    actor: Actor
    user_token: str
    password: str = ""
    """The game's, if the token was a game token."""


def authorization(request: web.Request, name: str) -> str | None:
    """The value in `Authorization: name=value`."""
    header = request.headers.get("Authorization", "").encode(errors="surrogateescape")
    try:
        text = header.decode()
    except UnicodeDecodeError:
        text = header.decode("latin-1")  # As browsers send it.
    found, equals, value = text.partition("=")
    return value if equals and found == name else None


class Tokens:
    """Whoever presents a good token counts as online for a while."""

    def __init__(self, host: Host, actors: Actors) -> None:
        self._host, self._actors = host, actors
        secret = host.settings.secret.get_secret_value().encode()
        self._seal = Fernet(urlsafe_b64encode(hmac.digest(secret, b"hexode game token", "sha256")))

    def for_game(self, user: Bearer, game_id: str, password: str) -> str:
        contents = json.dumps([user.user_token, game_id, password], ensure_ascii=False)
        return self._seal.encrypt(contents.encode()).decode().rstrip("=")

    async def user(self, request: web.Request) -> Bearer:
        return await self._admit(request, _presented(request, "userToken"))

    async def game(self, request: web.Request) -> Bearer:
        """The holder of a token for the game in the path."""
        return await self._open(request, _presented(request, "gameToken"))

    async def listener(self, request: web.Request) -> Bearer:
        """Either token will do, and in the query too: a browser's WebSocket can set no header."""
        query = request.query
        token = query.get("token") or query.get("gameToken") or query.get("userToken")
        token = token or authorization(request, "userToken") or _presented(request, "gameToken")
        try:
            return await self._open(request, token)
        except Unauthorized:
            return await self._admit(request, token)

    async def holder(self, user_token: str) -> str:
        """The id of the user whose token this is."""
        try:
            if user_token.isascii():
                user = await self._host.link.call("internal.auth.holder", token=user_token)
                return user["id"]
        except Invalid:
            pass
        raise Unauthorized("This is not a user token; get one from /users/authenticate.")

    async def _open(self, request: web.Request, token: str) -> Bearer:
        try:
            user_token, game_id, password = json.loads(self._seal.decrypt(token + "=="))
        except (InvalidToken, ValueError):
            raise Unauthorized("This is no game token; get one from /games/authenticate.") from None
        if game_id != our_id(request.match_info["id"]):
            raise Unauthorized("This token is for another game.")
        return (await self._admit(request, user_token))._replace(password=password)

    async def _admit(self, request: web.Request, user_token: str) -> Bearer:
        actor = self._actors.of(await self.holder(user_token), self._actors.address(request))
        await actor.polled()
        return Bearer(actor, user_token)


def _presented(request: web.Request, name: str) -> str:
    scheme, _, rest = request.headers.get("Authorization", "").partition(" ")
    token = rest.strip() if scheme.lower() == "bearer" else authorization(request, name)
    if not token:
        raise Unauthorized(f"Send the header Authorization: {name}=TOKEN.")
    return token
