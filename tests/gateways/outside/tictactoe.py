import asyncio
import re
from datetime import UTC, datetime

from .wire import Browser, Text

WINNER_CASES = [
    [(1, 1), (1, 2), (1, 3)],
    [(1, 3), (2, 3), (3, 3)],
    [(3, 1), (3, 2), (3, 3)],
    [(1, 1), (2, 1), (3, 1)],
    [(1, 2), (2, 2), (3, 2)],
    [(2, 1), (2, 2), (2, 3)],
    [(1, 3), (2, 2), (3, 1)],
    [(1, 1), (2, 2), (3, 3)],
]
DRAW = [(1, 1), (1, 2), (1, 3), (2, 2), (2, 1), (2, 3), (3, 2), (3, 1), (3, 3)]
_EMPTY_SEAT = {"name": "", "symbol": "", "number": 0, "hasTurn": False, "restartingRequest": False}


class Recent:
    """Equal to a moment of the last minutes, as JavaScript writes it."""

    def __eq__(self, text):
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", text)
        return 0 <= (datetime.now(UTC) - datetime.fromisoformat(text)).total_seconds() < 240


class Room:
    """The room as the rules say it must stand."""

    def __init__(self):
        self.names, self.marks, self.turn, self.restarting = {}, {}, 1, None

    def mark(self, place):
        self.marks[place], self.turn = self.turn, 3 - self.turn

    def player(self, number):
        if number not in self.names:
            return _EMPTY_SEAT
        return {
            "name": self.names[number],
            "symbol": " XO"[number],
            "number": number,
            "hasTurn": self.turn == number,
            "restartingRequest": self.restarting == number,
        }

    def status(self):
        last = {"playerNumber": 0, "coord": [None, None], "date": "null"}
        for place, number in self.marks.items():
            last = {"playerNumber": number, "coord": list(place), "date": Recent()}
        board = [[self.marks.get((row, col), 0) for col in (1, 2, 3)] for row in (1, 2, 3)]
        players = [self.player(1), self.player(2)]
        return {"players": players, "gameStatus": {"board": board, "lastMove": last}}

    def progress(self):
        case, winner = 0, 0
        for index, line in enumerate(WINNER_CASES):
            if len(owners := {self.marks.get(place) for place in line}) == 1 and None not in owners:
                case, winner = index, owners.pop()
        draw = not winner and len(self.marks) == 9
        ending = {
            "isOver": draw or winner > 0,
            "isWinner": winner > 0,
            "isDraw": draw,
            "winnerCase": case,
            "winnerPlayerNumber": winner,
        }
        return self.status() | {"gameOverStatus": ending}


class TicTacToe(Browser):
    token = page = room = number = None

    async def open(self, path="/game"):
        async with self.http.get(path) as answer:
            assert (answer.status, answer.content_type) == (200, "text/html")
            self.page = await answer.text()
        self.token = re.search('<meta name="csrf-token" content="([^"]+)">', self.page)[1]
        return self

    async def get(self, path):
        return await self.request("GET", path)

    async def post(self, path, body):
        return await self.request("POST", path, body, {"CSRF-Token": self.token})

    def _entered(self):
        mine = {"playerNumber": self.number, "isYourTurn": self.room.turn == self.number}
        return self.room.status() | mine

    async def enter(self, path, name, room, number):
        """Returns the path of the invitation, if there is one."""
        self.room, self.number, room.names[number] = room, number, name
        status, answer = await self.post(path, {"name": name})
        expected = self._entered()
        if path == "/game/new/friend":
            expected["invitationUrl"] = Text(f"{self.url}/game/new/friend/")
        assert (status, answer) == (200, expected)
        return answer.get("invitationUrl", "").removeprefix(self.url)

    async def mark(self, place, spelled=int):
        self.room.mark(place)
        answer = await self.post("/game/status", {"coord": [spelled(line) for line in place]})
        assert answer == (200, self.room.progress() | {"playerNumber": self.number})

    async def check(self):
        """Polls once, as a client that waits for its opponent does."""
        room = self.room
        other_moved_last = room.marks and room.turn == self.number
        expected = {"room": room.progress() if other_moved_last else None}
        assert await self.get("/game/room") == (200, expected)

    async def restart(self):
        if self.room.restarting is None:
            self.room.marks, self.room.restarting = {}, self.number
        else:
            self.room.restarting = None
        assert await self.post("/game/restart", {}) == (200, self._entered())


async def meet(ann, bob):
    """Seats both in a private room, and returns the invitation's path."""
    room = Room()
    invitation = await ann.enter("/game/new/friend", "Ann", room, 1)
    await bob.enter(invitation, "Bob", room, 2)
    return invitation


async def play(clients, places):
    for place in places:
        await clients[clients[0].room.turn - 1].mark(place)
        await asyncio.gather(*(client.check() for client in clients))


def winning(case, *, by_second=False):
    """The marks of a game that ends on this line, and on no other."""
    line = WINNER_CASES[case]
    rest = [place for place in DRAW if place not in line]
    if by_second:
        return [rest[0], line[0], rest[1], line[1], rest[-1], line[2]]
    return [line[0], rest[0], line[1], rest[1], line[2]]
