"""The six actions of Hexammon: how each is written, when it is allowed and what it does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexzones.games.boards import bits
from hexzones.games.hexammon.board import Board, Forces
from hexzones.games.interface import UnreadableMove

_FORMS = {
    "replenish": "replenish 1.1",
    "move": "move 1.1 1.2 3",
    "build": "build 1.1",
    "attack": "attack 1.1 1.2",
    "takeoff": "takeoff 1.1",
    "assault": "assault 1.2 1.1",
}
_COUNT = re.compile(r"0|[1-9][0-9]{0,5}")


class Action(NamedTuple):
    verb: str
    source: int
    target: int
    """The same as `source` for an action on one cell."""
    units: int = 0


def read(board: Board, text: str) -> Action:
    """The action that lower-case text stands for, or `UnreadableMove`."""
    verb, *words = text.split(" ")
    if verb not in _FORMS:
        raise UnreadableMove(f"An action starts with one of: {', '.join(_FORMS)}.")
    if len(words) != _FORMS[verb].count(" ") or (verb == "move" and not _COUNT.fullmatch(words[2])):
        raise UnreadableMove(f"Write that action like this: {_FORMS[verb]}.")
    units = int(words.pop()) if verb == "move" else 0
    try:
        return Action(verb, board.index[words[0]], board.index[words[-1]], units)
    except KeyError:
        raise UnreadableMove(f"The cells are 1.1 to {board.names[-1]}.") from None


def write(board: Board, action: Action) -> str:
    verb, source, target, units = action
    if source == target:
        return f"{verb} {board.names[source]}"
    text = f"{verb} {board.names[source]} {board.names[target]}"
    return f"{text} {units}" if units else text


def available(board: Board, forces: Forces, seat: int) -> Iterator[Action]:
    """Every action that a seat may take, each `move` once with all the units that can go."""
    own, castles = forces.armies[seat], forces.castles
    enemies = sum(forces.armies) ^ own
    besieged = forces.besieged(board)
    for cell in bits(own):
        around, garrison = board.adjacent[cell], castles >> cell & 1
        if garrison and not besieged >> cell & 1:
            yield Action("replenish", cell, cell)
        if not (board.within_two[cell] & castles or around & enemies):
            yield Action("build", cell, cell)
        if free := forces.units[cell] - garrison:
            for target in bits(around & ~enemies):
                yield Action("move", cell, target, free)
            for target in bits(around & enemies & ~castles):
                yield Action("attack", cell, target)
    for castle in bits(besieged & enemies):
        besiegers = board.adjacent[castle] & own
        if forces.units[castle] == 1:
            for cell in bits(besiegers & ~castles):
                yield Action("assault", cell, castle)
        elif besiegers:
            yield Action("takeoff", castle, castle)


def objection(board: Board, forces: Forces, seat: int, action: Action) -> str | None:
    """Why the action is not allowed, or None if it is."""
    verb, source, target, units = action
    here, there = board.names[source], board.names[target]
    own = forces.armies[seat]
    enemies = sum(forces.armies) ^ own
    garrison = forces.castles >> source & 1
    if verb != "takeoff" and not own >> source & 1:
        return f"You have no army on {here}."
    if verb in ("move", "attack", "assault") and not board.adjacent[source] >> target & 1:
        return f"{there} is not next to {here}."
    if verb in ("takeoff", "assault"):
        if not (enemies & forces.castles) >> target & 1:
            return f"There is no enemy castle on {there}."
        if not forces.besieged(board) >> target & 1:
            return f"The castle on {there} is not besieged."
    match verb:
        case "replenish" if not garrison:
            return f"There is no castle on {here}."
        case "replenish" if forces.besieged(board) >> source & 1:
            return f"The castle on {here} is besieged."
        case "move" if enemies >> target & 1:
            return f"An enemy holds {there}."
        case "move" | "attack" if garrison and forces.units[source] == 1:
            return "A castle's last unit cannot leave it or attack."
        case "move" if not 1 <= units <= forces.units[source] - garrison:
            return f"Move from 1 to {forces.units[source] - garrison} of the units on {here}."
        case "build" if board.within_two[source] & forces.castles:
            return f"There is a castle within two steps of {here}."
        case "build" if board.adjacent[source] & enemies:
            return f"There is an enemy next to {here}."
        case "attack" if not enemies >> target & 1:
            return f"There is no enemy on {there}."
        case "attack" if forces.castles >> target & 1:
            return "A castle cannot be attacked: besiege it, then take off and assault."
        case "takeoff" if not board.adjacent[target] & own:
            return f"You have no army next to {there}."
        case "takeoff" if forces.units[target] == 1:
            return f"Only one unit is left on {there}: assault it."
        case "assault" if garrison:
            return "A garrison cannot assault."
        case "assault" if forces.units[target] > 1:
            return f"Take off the garrison on {there} until one unit is left."
    return None


def battles(board: Board, forces: Forces, seat: int) -> dict[str, int]:
    """What each side would lose in each attack that a seat may make."""
    own, castles = forces.armies[seat], forces.castles
    exposed = (sum(forces.armies) ^ own) & ~castles
    return {
        write(board, Action("attack", cell, target)): _losses(forces, cell, target)
        for cell in bits(own & board.spread(exposed))
        if forces.units[cell] > (castles >> cell & 1)
        for target in bits(board.adjacent[cell] & exposed)
    }


def _losses(forces: Forces, source: int, target: int) -> int:
    return (min(forces.units[source], forces.units[target]) + 1) // 2


def perform(forces: Forces, seat: int, action: Action) -> Forces:
    """The forces after an action that is allowed."""
    verb, source, target, moved = action
    if verb == "build":
        return Forces(forces.armies, forces.units, forces.castles | 1 << source)
    units = list(forces.units)
    if verb in ("replenish", "takeoff"):
        units[source] += 1 if verb == "replenish" else -1
        return Forces(forces.armies, tuple(units), forces.castles)
    if verb == "assault":
        units[target], moved = 0, units[source]
    elif verb == "attack":
        losses = _losses(forces, source, target)
        units[source] -= losses
        units[target] -= losses
        if not units[target] and not forces.castles >> source & 1:
            moved = units[source]
    emptied = 0 if units[target] else 1 << target
    units[source] -= moved
    units[target] += moved
    if not units[source]:
        emptied |= 1 << source
    armies = [cells & ~emptied for cells in forces.armies]
    if moved:
        armies[seat] |= 1 << target
    return Forces(tuple(armies), tuple(units), forces.castles)
