"""The 52 cards, named as `2c`, `th` and `qs`, and a way to guess at those that are hidden."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from hexzones.games.interface import HIDDEN


class Suit(NamedTuple):
    name: str
    symbol: str


SUITS = {
    "c": Suit("clubs", "♣"),
    "d": Suit("diamonds", "♦"),
    "s": Suit("spades", "♠"),
    "h": Suit("hearts", "♥"),
}
RANKS = {
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "t": "ten",
    "j": "jack",
    "q": "queen",
    "k": "king",
    "a": "ace",
}
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
"""As a hand is held: by suit, with the colours alternating, and then from low to high."""

_PLACE = {card: place for place, card in enumerate(DECK)}


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def card_name(card: str) -> str:
    """
    >>> card_name("qs")
    'queen of spades'
    """
    return f"{RANKS[card[0]]} of {SUITS[card[1]].name}"


def short_name(card: str) -> str:
    """
    >>> short_name("th")
    '10♥'
    """
    return card[0].upper().replace("T", "10") + SUITS[card[1]].symbol


def deal_unseen(
    piles: Sequence[Sequence[str]], unseen: Mapping[str, Collection[int] | None], rng: Random
) -> tuple[tuple[str, ...], ...]:
    """The piles, with an unseen card at random in place of each `HIDDEN`. Made for `Game.sample`.

    `unseen` gives the piles that each card may be in, or None for any. It needs one card for each
    `HIDDEN`. If any deal meets those limits, one is found at the first attempt.
    """
    room = [pile.count(HIDDEN) for pile in piles]
    filled = [[card for card in pile if card != HIDDEN] for pile in piles]
    anywhere = frozenset(index for index, spaces in enumerate(room) if spaces)
    places = {c: anywhere if at is None else anywhere.intersection(at) for c, at in unseen.items()}
    cards = rng.sample(list(unseen), len(unseen))
    limited = [card for card in cards if places[card] != anywhere]
    waiting = Counter(places[card] for card in limited)
    groups: set[frozenset[int]] = set()
    for group in waiting:
        groups |= {group, *(group | other for other in groups)}
    # By Hall's theorem, the rest can be dealt while no group of piles is owed more than it holds.
    spare = {
        group: sum(room[i] for i in group) - sum(n for at, n in waiting.items() if at <= group)
        for group in groups
    }
    for card in limited:
        others = [group for group in groups if not places[card] <= group]
        choices = sorted(places[card].difference(*(g for g in others if not spare[g])))
        [index] = rng.choices(choices, [room[i] for i in choices])
        filled[index].append(card)
        room[index] -= 1
        for group in others:
            spare[group] -= index in group
    free = (card for card in cards if places[card] == anywhere)
    for pile, spaces in zip(filled, room, strict=True):
        pile.extend(next(free) for _ in range(spaces))
    return tuple(map(in_order, filled))
