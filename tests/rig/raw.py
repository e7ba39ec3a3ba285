import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

HELLO, WELCOME, ABORT, CHALLENGE, AUTHENTICATE, ERROR = 1, 2, 3, 4, 5, 8
PUBLISH, SUBSCRIBE, SUBSCRIBED, EVENT, CALL, RESULT, REGISTER = 16, 32, 33, 36, 48, 50, 64


class RawSession:
    """WAMP in JSON by hand, for what a well-behaved client would not send."""

    def __init__(self, socket, realm):
        self.socket, self.realm = socket, realm
        self.greeting = None
        self._ids = count(1)

    async def send(self, *message):
        await self.socket.send_str(json.dumps(message))

    async def receive(self):
        """The next message, or None once the connection has ended."""
        frame = await asyncio.wait_for(self.socket.receive(), 60)
        return json.loads(frame.data) if frame.type == aiohttp.WSMsgType.TEXT else None

    async def ask(self, kind, options, uri, *rest):
        await self.send(kind, next(self._ids), options, f"net.{self.realm}.{uri}", *rest)
        return await self.receive()

    async def call(self, uri, args=(), kwargs=None, **options):
        """The result, or the last part of the error's URI."""
        answer = await self.ask(CALL, options, uri, args, kwargs or {})
        return answer[3][0] if answer[0] == RESULT else answer[4].rpartition(".")[2]


@asynccontextmanager
async def raw_session(server, authid=None, ticket=None, headers=None, realm="hexzones", **hello):
    async with (
        aiohttp.ClientSession(headers=headers) as http,
        http.ws_connect(server.ws_url, protocols=["wamp.2.json"]) as socket,
    ):
        session = RawSession(socket, realm)
        hello["roles"] = {"caller": {}, "callee": {}, "subscriber": {}, "publisher": {}}
        if ticket is not None:
            hello |= {"authmethods": ["ticket"], "authid": authid}
        await session.send(HELLO, realm, hello)
        session.greeting = await session.receive()
        if session.greeting[0] == CHALLENGE:
            await session.send(AUTHENTICATE, ticket, {})
            session.greeting = await session.receive()
        yield session
