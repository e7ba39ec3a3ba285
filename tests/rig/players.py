import asyncio
import inspect
import random
from uuid import uuid4

from hexzones.client import Client

PASSWORD = "correct horse"


def new_id():
    return str(uuid4())


def new_name():
    return f"user{uuid4().hex[:12]}"


class Players:
    """Makes clients of one server, and closes them afterwards."""

    def __init__(self, server):
        self.server = server
        self._clients = []

    async def guest(self, name=None):
        return self.keep(await Client.guest(self.server.url, name or new_name()))

    async def guests(self, count):
        return await asyncio.gather(*(self.guest() for _ in range(count)))

    async def account(self, name=None):
        return self.keep(await Client.sign_up(self.server.url, name or new_name(), PASSWORD))

    async def admin(self):
        client = await self.account()
        await (await self.service()).call("internal.auth.promote", client.id)
        return client

    async def anonymous(self):
        return self.keep(await Client(self.server.url).connect())

    async def again(self, client):
        """Another connection of the same user, as from a second tab."""
        return self.keep(await Client(self.server.url, client.id, client.token).connect())

    async def service(self):
        return self.keep(await self.server.as_service().connect())

    async def partner(self):
        credential = await (await self.service()).call("internal.auth.credential", name=new_name())
        return self.keep(await Client(self.server.url, **credential).connect())

    async def game(self, kind="tictactoe", clients=None, **room):
        """A started game: its clients' followers, in seat order. By default two new guests."""
        clients = clients or await self.guests(2)
        created = await clients[0].call("lobby.create", kind=kind, **room)
        for client in clients[1:]:
            await client.call("lobby.join", id=created["id"], password=room.get("password"))
        return [await client.follow(created["id"]) for client in clients]

    def keep(self, client):
        self._clients.append(client)
        return client

    async def close(self):
        await asyncio.gather(*(client.close() for client in self._clients))


class Inbox:
    """Collects events: pass it to `subscribe`, and wait on it."""

    def __init__(self):
        self.events = []
        self._arrived = asyncio.Event()

    def __call__(self, event):
        self.events.append(event)
        self._arrived.set()

    async def first(self, **fields):
        """The first event, past or to come, that has these fields."""
        async with asyncio.timeout(60):
            while True:
                for event in self.events:
                    if all(event.get(name) == value for name, value in fields.items()):
                        return event
                self._arrived.clear()
                await self._arrived.wait()


async def play_randomly(game, seed=0):
    """Plays one follower's side to the end, and returns the last State."""
    rng = random.Random(seed)
    async for state in game.turns():
        await game.play_if_current(rng.choice(state["legal"]), state["ply"])
    return game.state


async def play_out(games, seed=0):
    return (await asyncio.gather(*(play_randomly(game, seed) for game in games)))[0]


async def play_moves(games, *moves):
    """Plays each move for whoever's turn it is, until all the followers have seen it."""
    for move in moves:
        update = await games[games[0].state["turn"]].play(move)
        for game in games:
            await game.until(lambda state, seq=update["seq"]: state["seq"] >= seq)


async def eventually(probe, seconds=60):
    """The first true result of `probe`, for what no event announces."""
    async with asyncio.timeout(seconds):
        while True:
            result = probe()
            if result := (await result if inspect.isawaitable(result) else result):
                return result
            await asyncio.sleep(0.05)
