"""Dots and boxes."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from math import tanh
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from hexzones.games.boards import bits, square_cells, square_name
from hexzones.games.interface import Cell, Game, IllegalMove, Layout, Options, UnreadableMove

_MOVE = re.compile(r"([a-z][0-9]) ?-? ?([a-z][0-9])")


class DotsOptions(Options):
    size: int = Field(6, ge=2, le=9, title="Board size", description="Dots along a side.")


class Position(NamedTuple):
    """Bitboards of lines, then of boxes."""

    drawn: int
    drawn_by_second: int
    closed_one: int
    """The lines that closed at least one box."""
    closed_two: int
    first_boxes: int
    second_boxes: int
    turn: int | None


class _Sheet:
    """Places count in half steps, so that dots, lines and boxes each have a square."""

    def __init__(self, size: int) -> None:
        self.dots = {name: (2 * x, 2 * y) for name, (x, y) in square_cells(size, size).items()}
        self.lines = {**_spans(size, 1, 0), **_spans(size, 0, 1)}
        self.boxes = _spans(size, 1, 1)
        self.line_names, self.box_names = list(self.lines), list(self.boxes)
        self.bit = {name: 1 << index for index, name in enumerate(self.lines)}
        self.full = sum(self.bit.values())
        line_at = {place: name for name, place in self.lines.items()}
        self.sides: list[int] = []
        self.beside: dict[str, list[tuple[int, int]]] = {name: [] for name in self.lines}
        for index, (x, y) in enumerate(self.boxes.values()):
            around = [line_at[at] for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
            self.sides.append(sum(self.bit[line] for line in around))
            for line in around:
                self.beside[line].append((1 << index, self.sides[index]))


def _spans(size: int, dx: int, dy: int) -> dict[str, tuple[int, int]]:
    return {
        f"{name}-{square_name(x + dx, y + dy)}": (2 * x + dx, 2 * y + dy)
        for name, (x, y) in square_cells(size - dx, size - dy).items()
    }


_sheet = cache(_Sheet)


class Dots(Game[Position, DotsOptions]):
    """Seat 0 starts. Dots are named from `a1` at the top left.

    Move:   a line between two dots, the upper or left one first, as `a1-b1` or `a1-a2`.
    Cell:   a line is named as its move and holds `{owner, closed}`, with the number of boxes that
            it closed (0 to 2). A box is named by two corners, as `a1-b2`, and holds `{owner}`.
    Info:   `{}`.
    Layout: `square`, with dots two cells apart and the lines and boxes between them. Each cell
            has a `role`: `dot`, `line` (horizontal where y is even) or `box`.
    """

    title = "Dots and boxes"
    tagline = "Draw lines, close boxes"
    rules = (
        "Take turns drawing a line between two neighbouring dots. Draw the fourth side of a box "
        "to take it, and then draw again. When every line is drawn, whoever has more boxes wins."
    )
    options_model = DotsOptions

    def __init__(self, options: DotsOptions, *, rules_version: int | None = None) -> None:
        super().__init__(options, rules_version=rules_version)
        self._sheet = _sheet(options.size)

    @property
    def max_plies(self) -> int:
        return len(self._sheet.lines)

    def start(self, rng: Random) -> Position:
        return Position(0, 0, 0, 0, 0, 0, 0)

    def turn(self, position: Position) -> int | None:
        return position.turn

    def legal(self, position: Position) -> Sequence[str]:
        drawn = position.drawn
        return [name for name, line in self._sheet.bit.items() if not drawn & line]

    def parse_move(self, text: str) -> str:
        found = _MOVE.fullmatch(super().parse_move(text))
        move = "-".join(sorted(found.groups())) if found else ""
        if move not in self._sheet.lines:
            raise UnreadableMove("A move joins two neighbouring dots, as a1-b1.")
        return move

    def check(self, position: Position, move: str) -> None:
        if position.drawn & self._sheet.bit[move]:
            raise IllegalMove(f"The line {move} is already drawn.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        drawn, by_second, closed_one, closed_two, first, second, mover = position
        line = self._sheet.bit[move]
        drawn |= line
        boxes = 0
        for box, sides in self._sheet.beside[move]:
            if drawn & sides == sides:
                closed_two |= closed_one & line
                closed_one |= line
                boxes |= box
        if mover:
            by_second |= line
            second |= boxes
        else:
            first |= boxes
        turn = None if drawn == self._sheet.full else mover if boxes else int(not mover)
        return Position(drawn, by_second, closed_one, closed_two, first, second, turn)

    def keeps_turn(self, before: Position, after: Position) -> bool:
        return after.turn == before.turn

    def scores(self, position: Position) -> Sequence[int]:
        return [position.first_boxes.bit_count(), position.second_boxes.bit_count()]

    def layout(self, position: Position) -> Layout:
        roles = {"dot": self._sheet.dots, "line": self._sheet.lines, "box": self._sheet.boxes}
        cells = [
            {"name": name, "x": x, "y": y, "role": role}
            for role, places in roles.items()
            for name, (x, y) in places.items()
        ]
        return {"shape": "square", "cells": cells}

    def cells(self, position: Position) -> Mapping[str, Cell]:
        return self.diff(Position(0, 0, 0, 0, 0, 0, 0), position)

    def diff(self, before: Position, after: Position) -> Mapping[str, Cell]:
        changed: dict[str, Cell] = {
            self._sheet.line_names[line]: {
                "owner": after.drawn_by_second >> line & 1,
                "closed": (after.closed_one >> line & 1) + (after.closed_two >> line & 1),
            }
            for line in bits(after.drawn ^ before.drawn)
        }
        taken = (after.first_boxes ^ before.first_boxes, after.second_boxes ^ before.second_boxes)
        for seat in (0, 1):
            for box in bits(taken[seat]):
                changed[self._sheet.box_names[box]] = {"owner": seat}
        return changed

    def dump(self, position: Position) -> Any:
        return [*(f"{mask:x}" for mask in position[:6]), position.turn]

    def load(self, dumped: Any) -> Position:
        return Position._make([*(int(mask, 16) for mask in dumped[:6]), dumped[6]])

    def evaluate(self, position: Position, seat: int) -> float:
        """The lead in boxes, once the seat to move has taken all that lie open."""
        drawn, open_boxes = position.drawn, 0
        waiting = self._sheet.sides.copy()
        while waiting:
            missing = waiting.pop() & ~drawn
            if missing.bit_count() == 1:
                drawn |= missing
                for _, sides in self._sheet.beside[
                    self._sheet.line_names[missing.bit_length() - 1]
                ]:
                    open_boxes += drawn & sides == sides
                    waiting.append(sides)
        scores = self.scores(position)
        lead = scores[seat] - scores[1 - seat]
        return tanh((lead + (open_boxes if position.turn == seat else -open_boxes)) / 20)
