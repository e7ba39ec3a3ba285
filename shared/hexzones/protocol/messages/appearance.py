"""How a game looks. `hexzones.games.appearance` says what each part means.

Colours are `#rrggbb`. Images are SVG documents from the game's author: show them only as images.
"""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict


class SeatStyle(TypedDict):
    name: str
    colour: str | None
    at: Literal["bottom", "top"]


class ChequeredGround(TypedDict):
    type: Literal["chequered"]
    light: str
    dark: str


class LinedGround(TypedDict):
    type: Literal["lined"]
    colour: str
    line: str
    stars: list[str]


class TintedGround(TypedDict):
    type: Literal["tinted"]
    colour: str | None
    cells: dict[str, str]


Ground = TypeAliasType("Ground", ChequeredGround | LinedGround | TintedGround)


class PieceStyle(TypedDict):
    name: str
    images: list[str]
    """By seat, starting again if there are fewer. `currentColor` stands for the seat's colour."""


class ChoiceStyle(TypedDict):
    label: str
    piece: str | None


class PileStyle(TypedDict):
    cell: str
    name: str
    seat: int | None
    spread: int


class CardTableStyle(TypedDict):
    hands: list[str]
    """The cell of each seat's hand."""
    piles: list[PileStyle]
    colour: str


class Appearance(TypedDict):
    declared: bool
    """If not, the rest holds the defaults."""
    seats: list[SeatStyle]
    ground: Ground
    cards: NotRequired[CardTableStyle]
    """Drawn in place of a board."""
    coordinates: bool
    pieces: dict[str, PieceStyle]
    """By a cell's `piece`."""
    slides: bool
    choices: dict[str, ChoiceStyle]
    """By what a move holds besides its cells."""
    facts: dict[str, str]
    """Labels for the entries of `info` that are shown."""
    showsScores: bool
