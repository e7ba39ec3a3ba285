"""Each game's board and moves, as this protocol writes them. Players count from 1."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from hexzones.games import Cell
from hexzones.games.boards import square_name
from hexzones.protocol.errors import Invalid
from hexzones.protocol.messages.games import Result
from hexzones_gateway.coordinator.events import Board, Movement
from hexzones_gateway.coordinator.messages import number

Cells = Mapping[str, Cell]

_FREE_LINE = 99


class Notation(ABC):
    game: str
    """The original's name for it."""

    def __init__(self, movements: Mapping[str, Movement]) -> None:
        self.movements = movements
        """By our move."""
        self._moves: dict[object, str] = {movement: move for move, movement in movements.items()}

    @abstractmethod
    def board(self, cells: Cells) -> Board: ...

    def move(self, movement: object) -> str | None:
        if isinstance(movement, list):
            return self._moves.get(tuple(map(number, movement)))
        return self._moves.get(number(movement))


class Othello(Notation):
    game = "othello"

    def __init__(self, size: int) -> None:
        super().__init__({square_name(at % size, at // size): at for at in range(size * size)})

    def board(self, cells: Cells) -> list[int]:
        return [_player(cells, name) for name in self.movements]


class Connect4(Notation):
    game = "connect4"

    def __init__(self) -> None:
        super().__init__({letter: column for column, letter in enumerate("abcdefg")})

    def board(self, cells: Cells) -> list[list[int]]:
        return [[_player(cells, square_name(x, y)) for x in range(7)] for y in range(6)]


class Dots(Notation):
    """The first array has the horizontal lines by column, the second the vertical ones by row."""

    game = "dotsAndBoxes"

    def __init__(self, size: int) -> None:
        spans = [divmod(at, size) for at in range(size * (size - 1))]
        self._arrays = (
            [f"{square_name(x, y)}-{square_name(x + 1, y)}" for x, y in spans],
            [f"{square_name(x, y)}-{square_name(x, y + 1)}" for y, x in spans],
        )
        super().__init__(
            {
                line: (array, at)
                for array, lines in enumerate(self._arrays)
                for at, line in enumerate(lines)
            }
        )

    def board(self, cells: Cells) -> list[list[int]]:
        return [[_line(cells.get(name)) for name in lines] for lines in self._arrays]


def notation(kind: str, options: Mapping[str, Any]) -> Notation:
    match kind:
        case "othello":
            return Othello(options.get("size", 8))
        case "connect4":
            return Connect4()
        case "dots":
            return Dots(options.get("size", 6))
    raise Invalid(f"This league plays {kind}; Socket.IO has only othello, connect4 and dots.")


def winner_turn(result: Result | None) -> int:
    """0 for a draw, and while there is no result."""
    return 0 if result is None or result["winner"] is None else result["winner"] + 1


def _player(cells: Cells, name: str) -> int:
    return cells[name]["owner"] + 1 if name in cells else 0


def _line(cell: Cell | None) -> int:
    if cell is None:
        return _FREE_LINE
    return int(-cell["closed"] if cell["owner"] else cell["closed"])
