"""How a game looks in the browser, declared as data.

    class Draughts(Game[Position, Options]):
        appearance = Appearance(
            seats=[Seat("Red", "#c33"), Seat("White", "#eee", at="top")],
            ground=Chequered(),
            pieces={"man": Piece('<circle cx="50" cy="50" r="38" fill="currentColor"/>')},
        )

A mistake raises a `ValueError` on the line that makes it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Annotated, Any, Literal
from xml.etree import ElementTree

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field
from pydantic.dataclasses import dataclass

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
IMAGE_BYTES = 16 * 1024
"""The most for one image."""
ALL_IMAGES_BYTES = 256 * 1024
"""The most for all of a game's pieces together."""


def _colour(text: str) -> str:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
        raise ValueError(f"{text[:40]!r} is not a colour such as '#c33' or '#b58863'")
    return text.lower() if len(text) == 7 else "#" + "".join(2 * d for d in text[1:].lower())


def _image(text: str) -> str:
    """A whole SVG document, from one or from bare shapes in a square 100 wide."""
    text = text.strip()
    if (size := len(text.encode())) > IMAGE_BYTES:
        raise ValueError(f"an image may take {IMAGE_BYTES} bytes, and this one takes {size}")
    if not text.startswith("<"):
        raise ValueError("an image is SVG text, such as '<circle …/>' or Path(…).read_text()")
    if "<svg" not in text:
        text = f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 100 100">{text}</svg>'
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise ValueError(f"the image is not well-formed SVG: {error}") from None
    if root.tag != f"{{{SVG_NAMESPACE}}}svg" or "viewBox" not in root.attrib:
        raise ValueError(f'the image must start <svg xmlns="{SVG_NAMESPACE}" viewBox="…">')
    return text


def _listed(given: object) -> object:
    return [given] if isinstance(given, str) else given


Colour = Annotated[str, AfterValidator(_colour)]
"""`#rgb` or `#rrggbb`."""
Image = Annotated[str, AfterValidator(_image)]
"""An SVG document, or bare shapes in a square 100 wide. Browsers run no script in it."""
Label = Annotated[str, Field(min_length=1, max_length=40)]

CHECKED = ConfigDict(extra="forbid", hide_input_in_errors=True)
_CELLS = 2500


@dataclass(frozen=True, config=CHECKED)
class Seat:
    name: Label
    colour: Colour | None = None
    at: Literal["bottom", "top"] = "bottom"
    """Its side of the `layout`. A player at the top is shown the board turned round."""


@dataclass(frozen=True, config=CHECKED)
class Chequered:
    """Squares of two colours, with a light one at the top left."""

    light: Colour = "#efdbb8"
    dark: Colour = "#b38a66"


@dataclass(frozen=True, config=CHECKED)
class Lined:
    """Lines that join neighbouring cells, so that pieces stand where they cross."""

    colour: Colour = "#e2b867"
    line: Colour = "#3d2c10"
    stars: Annotated[Sequence[Label], Field(max_length=_CELLS)] = ()
    """The cells that are marked with a dot."""


@dataclass(frozen=True, config=CHECKED)
class Tinted:
    """Separate tiles of any shape."""

    colour: Colour | None = None
    """None follows the page's theme."""
    cells: Annotated[Mapping[Label, Colour], Field(max_length=_CELLS)] = field(default_factory=dict)
    """The cells that have a colour of their own, by name."""


@dataclass(frozen=True, config=CHECKED)
class Piece:
    images: Annotated[Sequence[Image], BeforeValidator(_listed), Field(min_length=1, max_length=64)]
    """One image for each seat, or one for all, in which `currentColor` is the seat's colour."""
    name: Label | None = None
    """What screen readers call it, if not by its key in `pieces`."""


@dataclass(frozen=True, config=CHECKED)
class Choice:
    """A button for a move that clicks on the board do not settle."""

    label: Label
    piece: Label | None = None
    """A key of `pieces`, to show on the button."""


@dataclass(frozen=True, config=CHECKED)
class Pile:
    """A place on a card table."""

    name: Label
    seat: Annotated[int, Field(ge=0)] | None = None
    """It lies before this seat, or else in the middle, where its name is shown."""
    spread: Annotated[int, Field(ge=1, le=20)] = 1
    """How many cards it has room for side by side. Of more, the last are shown, and a count."""


@dataclass(frozen=True, config=CHECKED)
class CardTable:
    """Hands and piles in place of a board. Each is a cell, whose `cards` are keys of `pieces`."""

    hands: Annotated[Sequence[Label], Field(max_length=8)]
    """The cell of each seat's hand."""
    piles: Annotated[Mapping[Label, Pile], Field(max_length=40)] = field(default_factory=dict)
    colour: Colour = "#1e6a49"

    def __post_init__(self) -> None:
        if len({*self.hands, *self.piles}) < len(self.hands) + len(self.piles):
            raise ValueError("each hand and each pile needs a cell of its own")
        for name, pile in self.piles.items():
            if pile.seat is not None and pile.seat >= len(self.hands):
                raise ValueError(f"the pile {name!r} is for seat {pile.seat}, which has no hand")

    def layout(self) -> Mapping[str, Any]:
        """For `Game.layout` to return."""
        names = enumerate([*self.hands, *self.piles])
        return {"shape": "square", "cells": [{"name": n, "x": x, "y": 0} for x, n in names]}


@dataclass(frozen=True, kw_only=True, config=CHECKED)
class Appearance:
    seats: Annotated[Sequence[Seat], Field(max_length=64)] = ()
    ground: Chequered | Lined | Tinted = field(default_factory=Tinted)
    cards: CardTable | None = None
    coordinates: bool = True
    pieces: Annotated[Mapping[Label, Piece], Field(max_length=200)] = field(default_factory=dict)
    """By a cell's `piece`. Any other cell is a disc in its owner's colour."""
    slides: bool = True
    """Whether a move takes the piece on its first cell through the others, as `e2e4` does."""
    choices: Annotated[Mapping[Label, Choice], Field(max_length=200)] = field(default_factory=dict)
    """By what a move holds besides its cells: "q" for `e7e8q`, and "pass" for `pass`."""
    facts: Annotated[Mapping[Label, Label], Field(max_length=20)] = field(default_factory=dict)
    """The entries of `info` to show under the board, each with its label."""
    shows_scores: bool = False
    thumbnail: Image | Annotated[Mapping[Label, Mapping[str, Any]], Field(max_length=25)] = field(
        default_factory=dict
    )
    """For the lobby: an image, or a few `cells` of a board from `a1` at the top left to `e5`."""

    def __post_init__(self) -> None:
        size = sum(len(image.encode()) for piece in self.pieces.values() for image in piece.images)
        if size > ALL_IMAGES_BYTES:
            raise ValueError(f"the pieces may take {ALL_IMAGES_BYTES} bytes, and take {size}")
        cells = {} if isinstance(self.thumbnail, str) else self.thumbnail
        for name, cell in cells.items():
            if not re.fullmatch("[a-e][1-5]", name):
                raise ValueError(f"the thumbnail's cell {name!r} is not one from a1 to e5")
            if cell.get("owner") not in (None, *range(64)):
                raise ValueError(f"the thumbnail's owner of {name!r} is not a seat's number")
        shown = [choice.piece for choice in self.choices.values()]
        for piece in shown + [cell.get("piece") for cell in cells.values()]:
            if piece is not None and piece not in self.pieces:
                raise ValueError(f"there is no piece {piece!r} among {list(self.pieces)}")
