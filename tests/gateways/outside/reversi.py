import random

from .wire import Browser, Socket, Text

_DIRECTIONS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


class Board:
    """Player 0 moves first, and nobody passes."""

    def __init__(self):
        self.discs = {(3, 3): 0, (4, 4): 0, (3, 4): 1, (4, 3): 1}
        self.turn = 0

    def flips(self, row, col):
        flipped = []
        for dr, dc in () if (row, col) in self.discs else _DIRECTIONS:
            run, place = [], (row + dr, col + dc)
            while self.discs.get(place) == 1 - self.turn:
                run.append(place)
                place = place[0] + dr, place[1] + dc
            flipped += run if self.discs.get(place) == self.turn else []
        return flipped

    def legal(self):
        return [(row, col) for row in range(8) for col in range(8) if self.flips(row, col)]

    def play(self, row, col):
        self.discs |= dict.fromkeys([(row, col), *self.flips(row, col)], self.turn)
        self.turn = 1 - self.turn
        return {"type": "move", "row": row, "col": col}

    def counts(self):
        return [list(self.discs.values()).count(player) for player in (0, 1)]


class Reversi(Browser):
    id = socket = None

    async def connect(self):
        self.socket = Socket(await self.http.ws_connect("/"))
        self.send, self.next = self.socket.send, self.socket.next
        greeting = await self.next()
        assert greeting == {"type": "connection", "clientId": Text()}
        self.id = greeting["clientId"]
        return self

    async def settle(self):
        """Waits until the server has dealt with all that was sent, and has nothing more to say."""
        await self.send(type="connectViaOpponentId", opponentId=self.id)
        assert await self.next() == {"type": "pairError"}


async def paired(one, one_name, other, other_name):
    """Checks both `pairSuccess` messages, and returns the clients in the order that they move."""
    told = await one.next()
    assert told.get("first") in (one.id, other.id), told
    same = {"type": "pairSuccess", "first": told["first"]}
    assert told == same | {"opponentId": other.id, "opponentName": other_name}
    assert await other.next() == same | {"opponentId": one.id, "opponentName": one_name}
    return [one, other] if told["first"] == one.id else [other, one]


async def pair_by_id(one, other):
    for client, name in ((one, "Ann"), (other, "Bob")):
        await client.send(type="prepareCustomConnection", username=name)
        await client.settle()
    await other.send(type="connectViaOpponentId", opponentId=one.id)
    return await paired(one, "Ann", other, "Bob")


async def move(clients, board, place):
    mover, message = clients[board.turn], board.play(*place)
    await mover.send(**message)
    assert [await client.next() for client in clients] == [message, message]


async def play_out(clients, board, seed=0):
    rng = random.Random(seed)
    while legal := board.legal():
        await move(clients, board, rng.choice(legal))
    await clients[board.turn].send(type="gameEnd")
    for client in clients:
        assert await client.next() == {"type": "gameEnd"}
        await client.settle()
