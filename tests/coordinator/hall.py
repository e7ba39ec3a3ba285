"""Leagues, and clients of the coordinator's protocol that share no code with the gateway."""

import asyncio
import json
import random
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import socketio

from tests.league.entrants import Club

NODE_BOT = Path(__file__).parents[1] / "coordinator_clients" / "bot.cjs"
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Heard:
    """The arguments of every event so far, by its name."""

    def __init__(self):
        self.heard = defaultdict(list)
        self._unread = defaultdict(asyncio.Queue)

    def hear(self, event, *arguments):
        self.heard[event].append(arguments)
        self._unread[event].put_nowait(arguments)

    async def next(self, event, holds=lambda _: True):
        """The argument of the first such event that has not been read, or None if it has none."""
        async with asyncio.timeout(90):
            while True:
                [argument] = await self._unread[event].get() or [None]
                if holds(argument):
                    return argument


class Socket(Heard):
    """python-socketio, driven by the test."""

    def __init__(self, **options):
        super().__init__()
        options = {"reconnection": False, "request_timeout": 60} | options
        self.io = socketio.AsyncClient(handle_sigint=False, **options)
        self.io.on("*", self.hear)
        self.emit = self.io.emit

    async def sign_in(self, club, name, **fields):
        """None if it succeeds, else the error."""
        seen = len(self.heard["ok_signin"]), len(self.heard["error_signin"])
        signin = {"user_name": name, "tournament_id": club.league["number"], "user_role": "player"}
        await self.emit("signin", signin | fields)
        async with asyncio.timeout(90):
            while seen == (len(self.heard["ok_signin"]), len(self.heard["error_signin"])):
                await asyncio.sleep(0.01)
        return self.heard["error_signin"][-1][0] if self.heard["error_signin"][seen[1] :] else None

    async def play(self, ready, movement, **fields):
        turn = {key: ready[key] for key in ("game_id", "player_turn_id")}
        await self.emit("play", turn | {"movement": movement} | fields)

    def plays_by_itself(self, choose):
        async def ready(data):
            self.hear("ready", data)
            await self.play(data, choose(data))

        async def finish(data):
            self.hear("finish", data)
            await self.emit("player_ready", {"game_id": data["game_id"]})

        self.io.on("ready", ready)
        self.io.on("finish", finish)


class NodeBot(Heard):
    def __init__(self, process):
        super().__init__()
        self.process, self.transport = process, None
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.process.stdout:
            report = json.loads(line)
            self.transport = report["transport"]
            self.hear(report["event"], *report["args"])

    async def stop(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        await self._reading


class Hall:
    """Makes leagues and clients on one server, and closes them afterwards."""

    def __init__(self, players):
        self.players, self.server = players, players.server
        self._exit = AsyncExitStack()

    async def league(self, kind="othello", entrants=0, **terms):
        return await Club.open(self.players, entrants, kind, **terms)

    async def socket(self, url=None, transports=None, **options):
        socket = Socket(**options)
        await socket.io.connect(
            url or self.server.gateway_url, transports=transports or ["websocket"], wait_timeout=60
        )
        self._exit.push_async_callback(socket.io.shutdown)
        return socket

    async def player(self, club, name, **fields):
        socket = await self.socket()
        assert await socket.sign_in(club, name, **fields) is None
        return socket

    async def admin(self, club):
        secret = club.league["secret"]
        return await self.player(club, "Teacher", user_role="admin", user_password=secret)

    async def duel(self, kind="othello", **terms):
        """A started league of one game, and its two sockets in seat order."""
        club = await self.league(kind, **{"rounds": 1} | terms)
        sockets = {name: await self.player(club, name) for name in ("Amber", "Blue")}
        await club.call("start")
        seated = (await club.games())[0]["players"]
        return club, *(sockets[user["username"]] for user in seated)

    async def node(self, club, name, generation, url=None, **settings):
        """Signed in by the time it is returned."""
        settings |= {"generation": generation, "url": url or self.server.gateway_url}
        settings |= {"league": club.league["number"], "name": name}
        pipe = asyncio.subprocess.PIPE
        bot = NodeBot(
            await asyncio.create_subprocess_exec(
                "node", NODE_BOT, json.dumps(settings), stdin=pipe, stdout=pipe
            )
        )
        self._exit.push_async_callback(bot.stop)
        await bot.next("ok_signin")
        return bot

    async def close(self):
        await self._exit.aclose()


def any_legal_square(ready):
    board, me = ready["board"], ready["player_turn_id"]

    def flips(x, y, dx, dy):
        line = [(x + far * dx, y + far * dy) for far in range(1, 8)]
        discs = "".join(str(board[8 * y + x]) for x, y in line if 0 <= x < 8 and 0 <= y < 8)
        return discs.startswith(str(3 - me)) and discs.lstrip(str(3 - me)).startswith(str(me))

    empty = [at for at in range(64) if not board[at]]
    return random.choice(
        [at for at in empty if any(flips(at % 8, at // 8, *step) for step in DIRECTIONS)]
    )


def names_in(league):
    return sorted(row["user"]["username"] for row in league["standings"])
