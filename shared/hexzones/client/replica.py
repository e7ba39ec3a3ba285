"""A copy of a game's State that takes Updates in any order, any number of times."""

import math
from typing import cast

from hexzones.protocol.messages.games import Move, Revealed
from hexzones.protocol.messages.games import State as State
from hexzones.protocol.messages.games import Update as Update

_EVENT_FIELDS = frozenset(
    {"type", "seat", "move", "name", "diff", "revealed", "takenBack", "text", "id", "at"}
)


def updated(state: State, update: Update) -> State:
    """The State after the Update that directly follows it."""
    changed = {key: value for key, value in update.items() if key not in _EVENT_FIELDS}
    after = cast(State, {**state, **changed})
    if update["type"] == "move":
        cells = state["cells"] | update["diff"]
        after["cells"] = {name: cell for name, cell in cells.items() if cell is not None}
        after["lastMove"] = _with_text(update, update)
    elif last := state.get("lastMove"):
        for revealed in update.get("revealed", ()):
            if revealed["ply"] == state["ply"]:
                after["lastMove"] = _with_text(last, revealed)
    return after


def _with_text(move: Move, known: Move | Revealed) -> Move:
    told: Move = {"seat": move["seat"], "move": known["move"], "diff": move["diff"]}
    return told | {"name": known["name"]} if "name" in known else told


def seconds_left(state: State) -> float:
    """For the seat to move."""
    if state["clock"] is None or state["turn"] is None:
        return math.inf
    return float(state["firstMove"] or state["clock"][state["turn"]]) / 1000


class Replica:
    def __init__(self) -> None:
        self.state = cast(State, {"seq": -1})  # Until the first `reset`.
        self._early: dict[int, Update] = {}

    @property
    def has_gap(self) -> bool:
        """Whether an Update is missing, so that the State must be fetched."""
        return bool(self._early)

    def reset(self, state: State) -> None:
        if state["seq"] >= self.state["seq"]:
            self.state = state
        self._early = {seq: up for seq, up in self._early.items() if seq > self.state["seq"]}
        self._catch_up()

    def take(self, update: Update) -> None:
        """One that was made for another viewer tells only that the own one is missing."""
        seq = update["seq"]
        if seq > self.state["seq"] and (self._fits(update) or seq not in self._early):
            self._early[seq] = update
            self._catch_up()

    def _fits(self, update: Update) -> bool:
        return "viewer" not in update or update["viewer"] == self.state.get("viewer")

    def _catch_up(self) -> None:
        while (update := self._early.get(self.state["seq"] + 1)) and self._fits(update):
            self.state = updated(self.state, self._early.pop(update["seq"]))
