"""A user's, or a partner's, connection to a server."""

from collections.abc import Callable
from typing import Any, Self
from uuid import uuid4

from hexzones.client.follower import Follower
from hexzones.client.link import Link, Subscription
from hexzones.client.session import Identity
from hexzones.protocol import uris

_ID_POSITIONS = {"lobby.create": 9, "lobby.seek": 2, "league.create": 7, ".chat": 1}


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
            answer = await anonymous.call(procedure, **arguments)
        return await cls(url, answer["user"]["id"], answer["token"]).connect()

    async def call(self, procedure: str, /, *args: Any, **kwargs: Any) -> Any:
        """As `Link.call`. A call that needs an `id` to be repeated safely is given one."""
        for name, position in _ID_POSITIONS.items():
            if procedure.endswith(name) and len(args) <= position and kwargs.get("id") is None:
                kwargs["id"] = str(uuid4())
        return await super().call(procedure, *args, **kwargs)

    async def notices(self, handler: Callable[[Any], object]) -> Subscription:
        return await self.subscribe(uris.notice(self.id), handler)

    async def follow(self, game_id: str, *, as_user: str | None = None) -> Follower:
        """A game's state, kept current. A partner passes `as_user` to play for its user."""
        return await Follower.open(self, game_id, as_user=as_user)
