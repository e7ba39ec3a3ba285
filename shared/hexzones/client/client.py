"""A user's, or a partner's, connection to a server."""

from collections.abc import Callable
from typing import Any, Self
from uuid import uuid4

from hexzones.client.follower import Follower
from hexzones.client.link import Link, Subscription
from hexzones.client.session import Identity
from hexzones.protocol import uris
from hexzones.protocol.api import PROCEDURES, pattern_of
from hexzones.protocol.messages.accounts import Credentials
from hexzones.protocol.messages.rooms import Notice


class Client(Link):
    """
    >>> async with await Client.guest("http://127.0.0.1:8080", "Blue") as client:
    ...     room = await client.call("lobby.create", kind="othello", computer="easy")
    ...     game = await client.follow(room["id"])
    ...     await game.play("f5")
    """

    def __init__(
        self,
        url: str,
        authid: str | None = None,
        ticket: str | None = None,
        *,
        patience: float = 60,
    ) -> None:
        super().__init__(url, Identity(authid, ticket), patience=patience)
        self.id, self.token = authid or "", ticket or ""

    @classmethod
    async def sign_up(cls, url: str, username: str, password: str) -> Self:
        """Registers, or logs in if the account exists with this password."""
        return await cls._sign_in(url, "auth.register", username=username, password=password)

    @classmethod
    async def login(cls, url: str, username: str, password: str) -> Self:
        return await cls._sign_in(url, "auth.login", username=username, password=password)

    @classmethod
    async def guest(cls, url: str, username: str) -> Self:
        return await cls._sign_in(url, "auth.guest", username=username)

    @classmethod
    async def _sign_in(cls, url: str, procedure: str, **arguments: str) -> Self:
        async with Link(url, patience=15) as anonymous:
            answer: Credentials = await anonymous.call(procedure, **arguments)
        return await cls(url, answer["user"]["id"], answer["token"]).connect()

    async def _call(self, procedure: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """A call that needs an `id` to be repeated safely is given one."""
        signature = PROCEDURES.get(pattern_of(procedure))
        if signature and signature.makes_id and kwargs.get("id") is None:
            by_position = list(signature.request.model_fields)[: len(args)]
            if "id" not in by_position:
                kwargs["id"] = str(uuid4())
        return await super()._call(procedure, args, kwargs)

    async def notices(self, handler: Callable[[Notice], object]) -> Subscription:
        return await self.subscribe(uris.notice(self.id), handler)

    async def follow(self, game_id: str, *, as_user: str | None = None) -> Follower:
        """A game's state, kept current. A partner passes `as_user` to play for its user."""
        return await Follower.open(self, game_id, as_user=as_user)
