"""`/users`: ordinary accounts."""

from aiohttp import web

from hexzones.protocol.fields import Secret
from hexzones.protocol.requests import Name
from hexzones.service.calls import parse
from hexzones.service.host import Host
from hexzones_gateway.acting import Actors
from hexzones_gateway.hexode.messages import NewUser, Token
from hexzones_gateway.hexode.tokens import authorization
from hexzones_gateway.hexode.views import milliseconds
from hexzones_gateway.messages import Message, read_body


class Credentials(Message):
    username: Name
    password: Secret


class Users:
    def __init__(self, host: Host, actors: Actors) -> None:
        self._link, self._actors = host.link, actors

    async def register(self, request: web.Request) -> web.Response:
        given = await read_body(request, Credentials)
        made = await self._link.call(
            "internal.auth.create", **given.model_dump(), fromAddress=self._actors.address(request)
        )
        user: NewUser = {
            "id": made["user"]["id"],
            "username": made["user"]["username"],
            "createdAt": milliseconds(made["createdAt"]),
            "token": made["token"],
        }
        return web.json_response(user, status=201)

    async def authenticate(self, request: web.Request) -> web.Response:
        fields = dict(request.query)
        if (password := authorization(request, "password")) is not None:
            fields["password"] = password
        given = parse(Credentials, (), fields)
        answer = await self._link.call(
            "auth.login", **given.model_dump(), fromAddress=self._actors.address(request)
        )
        return web.json_response(Token(token=answer["token"]))
