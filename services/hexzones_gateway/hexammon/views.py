"""Player, BoardDiff and GameState, from our State and detailed history. Pure."""

from collections.abc import Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from hexzones.protocol.messages.games import Cell, Info, PastMove, State
from hexzones.protocol.users import User


class Player(TypedDict):
    uuid: str
    nickname: str


class Army(TypedDict):
    player: Player
    units: int


class Tile(TypedDict):
    hasCastle: bool
    army: Army | None


class Game(TypedDict):
    uuid: str
    players: list[Player]
    board: dict[str, Tile]


class Step(TypedDict):
    player: Player
    stepNumber: int
    stepsInMove: int


class Action(Step):
    datetime: str
    action: str
    args: list[str | int]
    boardDiff: dict[str, Tile]


class GameState(TypedDict):
    move: int
    state: Literal["during", "over"]
    lastAction: Action | None
    nextAction: Step | None


def player(user: User) -> Player:
    return {"uuid": user["id"], "nickname": user["username"]}


def board(players: Sequence[User], cells: Mapping[str, Cell | None]) -> dict[str, Tile]:
    return {name: _tile(players, cell) for name, cell in cells.items()}


def game_state(players: Sequence[User], last: PastMove | None, now: PastMove | State) -> GameState:
    """`last` is the last move, if there is one. `now` has the `turn` and `info` that follow it."""
    turn = now["turn"]
    return {
        "move": (last["before"] if last else now)["info"]["move"],
        "state": "over" if turn is None else "during",
        "lastAction": _action(players, last) if last else None,
        "nextAction": None if turn is None else _step(players[turn], now["info"]),
    }


def _action(players: Sequence[User], move: PastMove) -> Action:
    action, *words = move["move"].split(" ")
    return {
        **_step(players[move["seat"]], move["before"]["info"]),
        "datetime": move["at"],
        "action": action,
        "args": [word if "." in word else int(word) for word in words],
        "boardDiff": board(players, move["diff"]),
    }


def _step(user: User, info: Info) -> Step:
    return {
        "player": player(user),
        "stepNumber": info["roll"] - info["stepsLeft"] + 1,
        "stepsInMove": info["roll"],
    }


def _tile(players: Sequence[User], cell: Cell | None) -> Tile:
    if cell is None:
        return {"hasCastle": False, "army": None}
    army: Army = {"player": player(players[cell["owner"]]), "units": cell["units"]}
    return {"hasCastle": cell["castle"], "army": army}
