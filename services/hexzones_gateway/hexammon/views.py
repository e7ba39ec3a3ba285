"""Player, BoardDiff and GameState, from our State and detailed history. Pure."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexzones.protocol.messages.games import Cell, Info, PastMove, State
from hexzones.protocol.users import User

View = dict[str, Any]


def player(user: User) -> View:
    return {"uuid": user["id"], "nickname": user["username"]}


def board(players: Sequence[User], cells: Mapping[str, Cell | None]) -> View:
    return {name: _tile(players, cell) for name, cell in cells.items()}


def game_state(players: Sequence[User], last: PastMove | None, now: PastMove | State) -> View:
    """`last` is the last move, if there is one. `now` has the `turn` and `info` that follow it."""
    turn = now["turn"]
    return {
        "move": (last["before"] if last else now)["info"]["move"],
        "state": "over" if turn is None else "during",
        "lastAction": last and _action(players, last),
        "nextAction": None if turn is None else _step(players[turn], now["info"]),
    }


def _action(players: Sequence[User], move: PastMove) -> View:
    action, *words = move["move"].split(" ")
    return _step(players[move["seat"]], move["before"]["info"]) | {
        "datetime": move["at"],
        "action": action,
        "args": [word if "." in word else int(word) for word in words],
        "boardDiff": board(players, move["diff"]),
    }


def _step(user: User, info: Info) -> View:
    return {
        "player": player(user),
        "stepNumber": info["roll"] - info["stepsLeft"] + 1,
        "stepsInMove": info["roll"],
    }


def _tile(players: Sequence[User], cell: Cell | None) -> View:
    if cell is None:
        return {"hasCastle": False, "army": None}
    army = {"player": player(players[cell["owner"]]), "units": cell["units"]}
    return {"hasCastle": cell["castle"], "army": army}
