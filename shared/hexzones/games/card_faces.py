"""Faces for the 52 cards. Rank and suit are large, to be read in a tight fan on a phone."""

from hexzones.games.appearance import SVG_NAMESPACE, Piece
from hexzones.games.cards import DECK, card_name, short_name

_BLACK, _RED, _GOLD, _SKIN = "#1d2129", "#cf2330", "#e9b23c", "#f8dcbc"
_STEM = "M46 58c0 20-4 30-15 40h38c-11-10-15-20-15-40z"
_SUITS = {
    "c": '<circle cx="50" cy="25" r="23"/><circle cx="25" cy="59" r="23"/>'
    f'<circle cx="75" cy="59" r="23"/><circle cx="50" cy="52" r="13"/><path d="{_STEM}"/>',
    "d": '<path d="M50 0q18 28 41 50-23 22-41 50Q32 72 9 50 32 28 50 0z"/>',
    "s": '<path d="M50 0c14 22 46 36 46 60 0 26-34 30-46 6C38 90 4 86 4 60 4 36 36 22 50 0z"/>'
    f'<path d="{_STEM}"/>',
    "h": '<path d="M50 97C36 72 3 56 3 29 3-1 41-6 50 24 59-6 97-1 97 29 97 56 64 72 50 97z"/>',
}
"""Each in a square 100 wide."""
_HAIR = {
    "j": '<path d="M51 58h30l2 20H49z" fill="#8a5a2b"/>',
    "q": '<path d="M52 56h28q3 18 8 34H44q5-16 8-34z" fill="#8a5a2b"/>',
    "k": '<path d="M51 56h30l3 24H48z" fill="#c9ccd3"/>',
}
_HEADS = {
    "j": f'<path d="M70 50q3-17 19-19-1 15-14 23z" fill="{_GOLD}"/>'
    '<path d="M47 59q0-15 19-15t19 15z"/>',
    "q": f'<path d="M53 58l-4-15 10 6 7-12 7 12 10-6-4 15z" fill="{_GOLD}"/>'
    '<circle cx="66" cy="35" r="3"/><circle cx="49" cy="41" r="2.4"/>'
    '<circle cx="83" cy="41" r="2.4"/>',
    "k": '<path d="M53 71q13 9 26 0 0 16-13 24-13-8-13-24z" fill="#c9ccd3"/>'
    f'<path d="M51 58l-3-24 10 10 8-15 8 15 10-10-3 24z" fill="{_GOLD}"/>'
    '<path d="M51 54h30v5H51z"/>',
}


def playing_cards() -> dict[str, Piece]:
    """The `pieces` of a game that is played with `hexzones.games.cards.DECK`."""
    return {card: Piece([_face(card)], card_name(card)) for card in DECK}


def fanned(*cards: str, colour: str) -> str:
    """A thumbnail of a few cards on a cloth."""
    shapes = [
        f'<g transform="rotate({22 * place - 11 * (len(cards) - 1)} 50 88) translate(29 19) '
        f'scale(.42)"><rect width="100" height="140" rx="9" fill="#fff" stroke="#0005" '
        f'stroke-width="2"/>{_shapes(card)}</g>'
        for place, card in enumerate(cards)
    ]
    return f'<path d="M0 0h100v100H0z" fill="{colour}"/>{"".join(shapes)}'


def _face(card: str) -> str:
    return f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 100 140">{_shapes(card)}</svg>'


def _shapes(card: str) -> str:
    rank, suit = card[0], card[1]
    narrowed = ' textLength="35" lengthAdjust="spacingAndGlyphs"' if rank == "t" else ""
    return (
        f'<g fill="{_RED if suit in "dh" else _BLACK}">'
        '<text x="21" y="36" font-size="36" font-weight="700" text-anchor="middle" '
        f'font-family="Helvetica,Arial,sans-serif"{narrowed}>{short_name(card)[:-1]}</text>'
        f"{_pip(suit, 7, 45, 28)}{_court(rank, suit) if rank in _HEADS else _pip(suit, 37, 76, 55)}"
        "</g>"
    )


def _pip(suit: str, x: int, y: int, width: int) -> str:
    return f'<g transform="translate({x} {y}) scale({width / 100})">{_SUITS[suit]}</g>'


def _court(rank: str, suit: str) -> str:
    return (
        f'{_HAIR[rank]}<path d="M38 132v-26q0-21 28-21t28 21v26z"/>'
        f'<path d="M50 88q16-6 32 0l-16 14z" fill="{_GOLD}"/>'
        f'<ellipse cx="66" cy="68" rx="13" ry="16" fill="{_SKIN}"/>'
        f'<path d="M61 66v1M71 66v1" stroke="{_BLACK}" stroke-width="3" stroke-linecap="round"/>'
        f'{_HEADS[rank]}<g fill="#fff">{_pip(suit, 55, 106, 22)}</g>'
    )
