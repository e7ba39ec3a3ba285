"""The options of Hexammon."""

from typing import Literal

from pydantic import Field

from hexzones.games.interface import Options


class HexammonOptions(Options):
    players: Literal[2, 4] = Field(2, title="Players", description="Each starts in a corner.")
    board: Literal["hex", "square"] = Field(
        "hex", title="Board", description="A hexagon has six neighbours, a square eight."
    )
    rows: int = Field(8, ge=3, le=20, title="Rows", description="The board's height in cells.")
    columns: int = Field(8, ge=3, le=20, title="Columns", description="The board's width in cells.")
    steps: Literal["d6", "2d6", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] = Field(
        "d6", title="Steps", description="Actions in a move: one die, two dice or a fixed number."
    )
    max_moves: int = Field(
        200,
        ge=1,
        le=1000,
        title="Move limit",
        description="After this many moves by all players together, the most castles win.",
    )
