"""Cookies, their CSRF tokens, and the collection `tictactoe_sessions`, which holds their rooms."""

import hashlib
import hmac
import re
import secrets
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from pymongo.asynchronous.collection import AsyncCollection
from typing_extensions import TypedDict

from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, NotFound
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.store import collection
from hexzones_gateway.acting import Actor, Actors
from hexzones_gateway.queueing import Queues
from hexzones_gateway.settings import SiteSettings

_COOKIE = "hexzones.tictactoe"
_KEPT_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Session:
    key: str
    """A digest of the cookie."""
    user: str
    room: str
    """The id in the invitation, which is the first game's."""
    game: str
    """The first game, or the latest rematch."""
    number: int
    """1 for X and 2 for O, in all of the room's games."""
    seen_end: str | None = None
    """The last game whose end the client has been told."""


class StoredSession(TypedDict):
    _id: str
    v: int
    at: datetime
    session: dict[str, Any]
    """The fields of a `Session`."""


class Sessions:
    def __init__(self, host: Host, actors: Actors) -> None:
        self._actors = actors
        self._sessions: AsyncCollection[StoredSession] = collection(
            host.database, "tictactoe_sessions"
        )
        self._secret = host.settings.secret.get_secret_value().encode()
        self._is_secure = (SiteSettings().gateway_url or "").startswith("https:")
        self._queues = Queues()

    async def create_indexes(self) -> None:
        await self._sessions.create_index("session.user")
        await self._sessions.create_index("at", expireAfterSeconds=_KEPT_SECONDS)

    def greet(self, request: web.Request, response: web.Response) -> str:
        """Gives a visitor a cookie, or renews theirs, and returns its CSRF token."""
        cookie = _cookie(request) or secrets.token_hex(24)
        response.set_cookie(
            _COOKIE,
            cookie,
            max_age=_KEPT_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self._is_secure or None,
        )
        return self._csrf_token(cookie)

    def guarded(self, handler: Handler) -> Handler:
        """A POST's handler, which needs the CSRF token, and takes one cookie's requests in turn."""

        async def checked(request: web.Request) -> web.StreamResponse:
            cookie, token = _cookie(request), request.headers.get("CSRF-Token", "")
            if not (
                cookie and token.isascii() and hmac.compare_digest(token, self._csrf_token(cookie))
            ):
                raise Forbidden("The cookie or the CSRF-Token header is wrong; load /game again.")
            async with self._queues.turn(cookie):
                return await handler(request)

        return checked

    def key(self, request: web.Request) -> str:
        return hashlib.sha256(_cookie(request).encode()).hexdigest()

    async def find(self, request: web.Request) -> Session | None:
        return await self._find({"_id": self.key(request)})

    async def of_user(self, user_id: str) -> Session | None:
        """None for a player who came by another protocol."""
        return await self._find({"session.user": user_id})

    async def resume(self, request: web.Request) -> tuple[Session, Actor]:
        """The sender's session and user, who counts as online for a while."""
        session = await self.find(request)
        if session is None:
            raise NotFound("You are in no room; join one first.")
        actor = self._actors.of(session.user, self._actors.address(request))
        await actor.polled()
        return session, actor

    async def save(self, session: Session) -> None:
        stored: StoredSession = {
            "_id": session.key,
            "v": FORMAT,
            "at": times.now(),
            "session": asdict(session),
        }
        await self._sessions.replace_one({"_id": session.key}, stored, upsert=True)

    async def change(self, session: Session, **fields: Any) -> Session:
        """Stores nothing if the player has gone on to another game in the meantime."""
        changes = {f"session.{name}": value for name, value in fields.items()}
        await self._sessions.update_one(
            {"_id": session.key, "session.game": session.game},
            {"$set": changes | {"at": times.now()}},
        )
        return replace(session, **fields)

    async def _find(self, query: dict[str, str]) -> Session | None:
        stored = await self._sessions.find_one(query)
        return None if stored is None else Session(**stored["session"])

    def _csrf_token(self, cookie: str) -> str:
        return hmac.new(self._secret, f"tictactoe {cookie}".encode(), "sha256").hexdigest()


def _cookie(request: web.Request) -> str:
    """Empty if there is none."""
    cookie = request.cookies.get(_COOKIE, "")
    return cookie if re.fullmatch(r"[0-9a-f]{48}", cookie) else ""
