import random
import re
import time
from uuid import uuid4

from .wire import Between, Browser, Socket, Text

PASSWORD = "pâté en croûte"

_TILES = [(q, r) for q, rows in enumerate(("012", "-012", "-01", "-0"), -1) for r in rows]
_TILES = [(q, -1 if r == "-" else int(r)) for q, r in _TILES]
_CLOCKWISE = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]


def just_now():
    now = round(time.time() * 1000)
    return Between(now - 120_000, now + 1)


class Table:
    """The game as its rules say it must stand."""

    def __init__(self, created, seed=0):
        self.head = {key: created[key] for key in ("id", "name", "restricted", "createdAt")}
        self.id = created["id"]
        self.players = [player["id"] for player in created["players"]]
        self.tiles = [{"id": id_, "ownerId": None, "units": 0} for id_ in range(12)]
        self.hands = [[1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]]
        self.turns = 0
        self._random = random.Random(seed)

    def view(self):
        return self.head | {
            "currentPlayerId": self.players[self.turns % 2] if len(self.players) == 2 else None,
            "currentRound": self.turns // 2 + 1,
            "board": {"tiles": self.tiles},
            "players": [
                {"id": id_, "units": sum(self.hands[seat])} for seat, id_ in enumerate(self.players)
            ],
        }

    def scores(self):
        return [sum(1 + t["units"] for t in self.tiles if t["ownerId"] == p) for p in self.players]

    def make_move(self):
        """Plays a random move here, and returns its event."""
        user, hand = self.players[self.turns % 2], self.hands[self.turns % 2]
        tile = self._random.choice([tile for tile in self.tiles if not tile["units"]])
        units = hand.pop(self._random.randrange(len(hand)))
        tile.update(ownerId=user, units=units)
        q, r = _TILES[tile["id"]]
        around = [(q + dq, r + dr) for dq, dr in _CLOCKWISE]
        for other in [self.tiles[_TILES.index(place)] for place in around if place in _TILES]:
            if other["ownerId"] == user and tile["units"] > 1:
                other["units"] += 1
                tile["units"] -= 1
            elif 0 < other["units"] < units:
                other["ownerId"] = user
        self.turns += 1
        return {"name": "move", "params": {"tileId": tile["id"], "units": units, "userId": user}}


class Hexode(Browser):
    id = username = user_token = game_token = None

    async def ask(self, method, path, body=None, authorization=None, **query):
        headers = {"X-Requested-With": "XMLHttpRequest"}
        if authorization:
            headers["Authorization"] = authorization
        return await self.request(method, path, body, headers, params=query)

    async def as_user(self, method, path, body=None, **query):
        return await self.ask(method, path, body, f"userToken={self.user_token}", **query)

    async def in_game(self, method, path, body=None):
        return await self.ask(method, path, body, f"gameToken={self.game_token}")

    async def register(self):
        name = f"hex{uuid4().hex[:12]}"
        status, user = await self.ask("POST", "/users", {"username": name, "password": PASSWORD})
        expected = {"id": Text(), "username": name, "createdAt": just_now(), "token": Text()}
        assert (status, user) == (201, expected)
        assert re.fullmatch("[a-zA-Z0-9]+", user["id"])
        self.id, self.username, self.user_token = user["id"], name, user["token"]
        return self

    async def create(self, name="A game", **password):
        status, game = await self.as_user("POST", "/games", {"name": name, **password})
        head = {"id": Text(), "name": name, "restricted": bool(password), "createdAt": just_now()}
        assert (status, game) == (201, Table(head | {"players": [{"id": self.id}]}).view())
        assert re.fullmatch("[a-zA-Z0-9]+", game["id"])
        await self.unlock(game["id"], **password)
        return Table(game)

    async def unlock(self, game_id, **password):
        answer = await self.as_user("GET", "/games/authenticate", gameId=game_id, **password)
        assert answer == (200, {"token": Text()})
        self.game_token = answer[1]["token"]

    async def join(self, table, **password):
        await self.unlock(table.id, **password)
        assert await self.in_game("PUT", f"/games/{table.id}/join") == (200, None)
        table.players.append(self.id)

    async def listen(self, table):
        headers = {"Authorization": f"gameToken={self.game_token}"}
        return Socket(await self.http.ws_connect(f"/games/{table.id}/events", headers=headers))

    async def invade(self, table):
        """Makes a random move, and returns the event that it must cause."""
        event, method = table.make_move(), "PUT" if table.turns % 4 < 2 else "PATCH"
        assert await self.in_game(method, f"/games/{table.id}/invade", event["params"]) == (
            200,
            None,
        )
        await self.check(table)
        return event

    async def check(self, table):
        expected = (200, table.view()) if table.turns < 12 else (404, {"error": Text()})
        assert await self.as_user("GET", f"/games/{table.id}") == expected
