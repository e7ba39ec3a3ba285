"""The course of a game of Hexammon: dice, turns and endings."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from hexzones.games.boards import bits
from hexzones.games.hexammon import actions
from hexzones.games.hexammon.board import Forces, board_of
from hexzones.games.hexammon.evaluation import advantage
from hexzones.games.hexammon.options import HexammonOptions
from hexzones.games.interface import Cell, Game, IllegalMove, Layout, Outcome

_DICE = {"d6": 1, "2d6": 2}


class Position(NamedTuple):
    forces: Forces
    out: tuple[int, ...]
    turn: int | None
    move: int
    roll: int
    dice: tuple[int, ...]
    steps_left: int


class Hexammon(Game[Position, HexammonOptions]):
    """A player's move is a rolled number of steps, and each step is one action and one ply.

    Move:   `replenish C`, `move A B n`, `build A`, `attack A B`, `takeoff C` or `assault A C`.
            `offered` lists each `move` once, with its largest n; any n from 1 up to it is legal.
    Cell:   `{owner, units, castle: bool}`, named `row.column` from `1.1`.
    Info:   `{move, maxMoves, roll, dice: [face], stepsLeft, besieged: [name], units: [int],
            losses: {attack: int}}`.
            `move` counts all players' moves from 1. `roll` is the steps in this move, and `dice`
            is empty when that is fixed. `stepsLeft` includes the next action, and is 0 at the
            end. `units` is each seat's total. `losses` is what each legal attack costs each side.
    Layout: `hex_pointy` (a rhombus whose rows shift left as they go down) or `square`.
    """

    title = "Hexammon"
    tagline = "Castles, sieges and dice"
    rules = (
        "Roll for your number of steps. With each, replenish a castle, move units, build a castle "
        "three cells from any other, or attack a neighbouring army. A castle with enemies on all "
        "sides is besieged: take off its garrison down to one unit, then assault it. The last "
        "player with an army wins. At the move limit the most castles win, then the most units."
    )
    options_model = HexammonOptions

    def __init__(self, options: HexammonOptions, *, rules_version: int | None = None) -> None:
        super().__init__(options, rules_version=rules_version)
        self._board = board_of(options.board, options.rows, options.columns)

    @property
    def seats(self) -> int:
        return self.options.players

    @property
    def max_plies(self) -> int:
        steps = self.options.steps
        return self.options.max_moves * (steps if isinstance(steps, int) else 6 * _DICE[steps])

    def start(self, rng: Random) -> Position:
        homes = self._board.homes[: self.seats]
        armies = tuple(1 << home for home in homes)
        units = tuple(int(cell in homes) for cell in range(len(self._board.names)))
        return self._begin_move(Forces(armies, units, sum(armies)), (), 0, 1, rng)

    def turn(self, position: Position) -> int | None:
        return position.turn

    def legal(self, position: Position) -> Sequence[str]:
        return [
            actions.write(self._board, actions.Action(verb, source, target, units))
            for verb, source, target, most in self._available(position)
            for units in range(min(1, most), most + 1)
        ]

    def offered(self, position: Position) -> Sequence[str]:
        return [actions.write(self._board, action) for action in self._available(position)]

    def candidates(self, position: Position) -> Sequence[str]:
        """An army moves whole, or sends one unit."""
        whole = self._available(position)
        single = [actions.Action(verb, a, b, 1) for verb, a, b, units in whole if units > 1]
        return [actions.write(self._board, action) for action in whole + single]

    def parse_move(self, text: str) -> str:
        move = super().parse_move(text)
        actions.read(self._board, move)
        return move

    def check(self, position: Position, move: str) -> None:
        if position.turn is None:
            raise IllegalMove("The game is over.")
        action = actions.read(self._board, move)
        if reason := actions.objection(self._board, position.forces, position.turn, action):
            raise IllegalMove(reason)

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        forces, out, seat, number, roll, dice, steps_left = position
        assert seat is not None
        forces = actions.perform(forces, seat, actions.read(self._board, move))
        if not all(forces.armies):
            # When two last armies destroy each other, the attacker is the later one out.
            order = sorted(range(self.seats), key=lambda other: other == seat)
            out += tuple(other for other in order if not forces.armies[other] and other not in out)
        position = Position(forces, out, seat, number, roll, dice, steps_left - 1)
        return self._carry_on(position, seat, rng)

    def drop(self, position: Position, seat: int, rng: Random) -> Position | None:
        """The seat's armies stay, as enemies that never act."""
        if self.seats == 2:
            return None
        if position.turn is None or seat in position.out:
            return position
        return self._carry_on(position._replace(out=(*position.out, seat)), position.turn, rng)

    def out(self, position: Position) -> Sequence[int]:
        return position.out

    def keeps_turn(self, before: Position, after: Position) -> bool:
        return after.turn is not None and after.move == before.move

    def scores(self, position: Position) -> Sequence[int]:
        return [position.forces.castles_of(seat).bit_count() for seat in range(self.seats)]

    def outcome(self, position: Position) -> Outcome | None:
        if position.turn is not None:
            return None
        out, castles = position.out, self.scores(position)
        standings = [
            (out.index(seat), 0, 0)
            if seat in out
            else (self.seats, castles[seat], position.forces.strength(seat))
            for seat in range(self.seats)
        ]
        return Outcome.from_scores(standings)

    def layout(self, position: Position) -> Layout:
        return self._board.layout()

    def cells(self, position: Position) -> Mapping[str, Cell]:
        forces = position.forces
        return {self._board.names[cell]: _cell(forces, cell) for cell in bits(sum(forces.armies))}

    def diff(self, before: Position, after: Position) -> Mapping[str, Cell | None]:
        old, new = before.forces, after.forces
        changed = old.castles ^ new.castles
        for was, now in zip(old.armies, new.armies, strict=True):
            changed |= was ^ now
            changed |= sum(1 << cell for cell in bits(now) if old.units[cell] != new.units[cell])
        return {
            self._board.names[cell]: _cell(new, cell) if new.units[cell] else None
            for cell in bits(changed)
        }

    def info(self, position: Position) -> Mapping[str, Any]:
        forces, turn = position.forces, position.turn
        return {
            "move": position.move,
            "maxMoves": self.options.max_moves,
            "roll": position.roll,
            "dice": list(position.dice),
            "stepsLeft": position.steps_left,
            "besieged": [self._board.names[cell] for cell in bits(forces.besieged(self._board))],
            "units": [forces.strength(seat) for seat in range(self.seats)],
            "losses": {} if turn is None else actions.battles(self._board, forces, turn),
        }

    def dump(self, position: Position) -> Any:
        forces = position.forces
        return {
            "armies": [[[cell, forces.units[cell]] for cell in bits(own)] for own in forces.armies],
            "castles": list(bits(forces.castles)),
            "out": list(position.out),
            "turn": position.turn,
            "move": position.move,
            "roll": position.roll,
            "dice": list(position.dice),
            "stepsLeft": position.steps_left,
        }

    def load(self, dumped: Any) -> Position:
        units = {cell: count for own in dumped["armies"] for cell, count in own}
        forces = Forces(
            armies=tuple(sum(1 << cell for cell, _ in own) for own in dumped["armies"]),
            units=tuple(units.get(cell, 0) for cell in range(len(self._board.names))),
            castles=sum(1 << cell for cell in dumped["castles"]),
        )
        return Position(
            forces,
            out=tuple(dumped["out"]),
            turn=dumped["turn"],
            move=dumped["move"],
            roll=dumped["roll"],
            dice=tuple(dumped["dice"]),
            steps_left=dumped["stepsLeft"],
        )

    def evaluate(self, position: Position, seat: int) -> float:
        if seat in position.out:
            return -1.0
        rivals = [other for other in range(self.seats) if other not in (seat, *position.out)]
        return advantage(self._board, position.forces, seat, rivals)

    def _available(self, position: Position) -> list[actions.Action]:
        if position.turn is None:
            return []
        return list(actions.available(self._board, position.forces, position.turn))

    def _can_act(self, forces: Forces, seat: int) -> bool:
        # Any free cell beside a seat's armies allows a move or a replenishment.
        if self._board.spread(forces.armies[seat]) & ~sum(forces.armies):
            return True
        return any(actions.available(self._board, forces, seat))

    def _carry_on(self, position: Position, seat: int, rng: Random) -> Position:
        """Goes on with the mover's next step, or else with the next move that has one."""
        forces, out = position.forces, position.out
        if len(out) >= self.seats - 1:
            return position._replace(turn=None, steps_left=0)
        if position.steps_left and seat not in out and self._can_act(forces, seat):
            return position
        for number in range(position.move + 1, self.options.max_moves + 1):
            seat = (seat + 1) % self.seats
            while seat in out:
                seat = (seat + 1) % self.seats
            if self._can_act(forces, seat):
                return self._begin_move(forces, out, seat, number, rng)
        return position._replace(turn=None, move=self.options.max_moves, steps_left=0)

    def _begin_move(
        self, forces: Forces, out: tuple[int, ...], seat: int, number: int, rng: Random
    ) -> Position:
        steps = self.options.steps
        if isinstance(steps, int):
            return Position(forces, out, seat, number, steps, (), steps)
        dice = tuple(rng.randrange(6) + 1 for _ in range(_DICE[steps]))
        return Position(forces, out, seat, number, sum(dice), dice, sum(dice))


def _cell(forces: Forces, cell: int) -> Cell:
    return {
        "owner": forces.owner(cell),
        "units": forces.units[cell],
        "castle": bool(forces.castles >> cell & 1),
    }
