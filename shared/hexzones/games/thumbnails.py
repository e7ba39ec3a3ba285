"""A game's small picture for the lobby, drawn from its appearance."""

import re
from base64 import b64encode
from collections.abc import Mapping
from zlib import crc32

from hexzones.games.appearance import SVG_NAMESPACE, Appearance, Chequered, Lined
from hexzones.games.boards import square_cells
from hexzones.games.card_faces import fanned
from hexzones.games.interface import Cell

_MOST_BYTES = 64 * 1024
_PLACES = square_cells(5, 5)
_DISC = (
    f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 100 100">'
    '<circle cx="50" cy="50" r="38" fill="currentColor" stroke="#0005" stroke-width="2"/></svg>'
)
_PLAIN_SEATS = ("#2f6bd8", "#f0a92e")
_PLAIN_TILE = "#8885"


def thumbnail(appearance: Appearance) -> str:
    """An SVG document. Unless the game says otherwise, it shows its first piece for two seats."""
    if isinstance(appearance.thumbnail, str):
        return appearance.thumbnail
    if appearance.cards:
        cards = fanned("ks", "ad", colour=appearance.cards.colour)
        return f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 100 100">{cards}</svg>'
    first = next(iter(appearance.pieces), None)
    cells: Mapping[str, Cell] = appearance.thumbnail or {
        "a2": {"owner": 0, "piece": first},
        "b1": {"owner": 1, "piece": first},
    }
    side = max(2, *(1 + max(_PLACES[name]) for name in cells))
    shapes = [_ground(appearance, side)]
    for name, cell in cells.items():
        x, y = _PLACES[name]
        source = (
            "data:image/svg+xml;base64," + b64encode(_image(appearance, cell).encode()).decode()
        )
        shapes.append(f'<image x="{x}" y="{y}" width="1" height="1" href="{source}"/>')
    svg = f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 {side} {side}">{"".join(shapes)}</svg>'
    if len(svg) > _MOST_BYTES:
        raise ValueError(f"a thumbnail may take {_MOST_BYTES} bytes, and its cells take {len(svg)}")
    return svg


def initials(title: str) -> str:
    """An image of two letters on a colour of their own, for a game that has nothing to picture."""
    words = re.findall(r"\w[\w']*", title) or [""]
    letters = words[0][0] + words[1][0] if len(words) > 1 else words[0][:2]
    return (
        f'<path d="M0 0h100v100H0z" fill="hsl({crc32(title.encode()) % 360}, 35%, 40%)"/>'
        '<text x="50" y="65" font-family="sans-serif" font-size="42" font-weight="600" '
        f'text-anchor="middle" fill="#fff">{letters}</text>'
    )


def _ground(appearance: Appearance, side: int) -> str:
    ground, places = appearance.ground, square_cells(side, side).values()
    whole = f"M0 0h{side}v{side}H0z"
    if isinstance(ground, Chequered):
        dark = "".join(f"M{x} {y}h1v1h-1z" for x, y in places if (x + y) % 2)
        return f'<path d="{whole}" fill="{ground.light}"/><path d="{dark}" fill="{ground.dark}"/>'
    if isinstance(ground, Lined):
        lines = "".join(f"M{at}.5 0v{side}M0 {at}.5h{side}" for at in range(side))
        return (
            f'<path d="{whole}" fill="{ground.colour}"/>'
            f'<path d="{lines}" stroke="{ground.line}" stroke-width=".04"/>'
        )
    tiles = "".join(f"M{x}.04 {y}.04h.92v.92h-.92z" for x, y in places)
    return f'<path d="{tiles}" fill="{ground.colour or _PLAIN_TILE}"/>'


def _image(appearance: Appearance, cell: Cell) -> str:
    seat = cell.get("owner") or 0
    piece = appearance.pieces.get(cell.get("piece") or "")
    image = piece.images[seat % len(piece.images)] if piece else _DISC
    declared = appearance.seats[seat].colour if seat < len(appearance.seats) else None
    return image.replace("currentColor", declared or _PLAIN_SEATS[seat % 2])
