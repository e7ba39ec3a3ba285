"""Hearts, for four."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import tanh
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from hexzones.games import (
    HIDDEN,
    Cell,
    Game,
    IllegalMove,
    Layout,
    Options,
    Outcome,
    Played,
    UnreadableMove,
)
from hexzones.games.appearance import Appearance, CardTable, Pile
from hexzones.games.card_faces import fanned, playing_cards
from hexzones.games.cards import DECK, SUITS, card_name, deal_unseen, in_order, short_name

SEATS = range(4)
GOAL = 100
MOON = 26
POINTS = {card: 1 for card in DECK if card[1] == "h"} | {"qs": 13}
DIRECTIONS = (("left", 1), ("right", 3), ("across", 2), (None, 0))
"""Where each deal's cards are passed, and how many seats on that is."""
TABLE = CardTable(
    hands=[f"hand{seat}" for seat in SEATS],
    piles={f"table{seat}": Pile("Played", seat) for seat in SEATS},
)

_HEIGHT = {card: index % 13 for index, card in enumerate(DECK)}
_TYPED = str.maketrans({symbol: suit for suit, (_, symbol) in SUITS.items()})

Cards = tuple[str, ...]
Plays = tuple[tuple[int, str], ...]
"""Seats and their cards, in the order played."""


class HeartsOptions(Options):
    deals: int = Field(
        0, ge=0, le=20, title="Deals", description="With 0, play until someone has 100 points."
    )


class Position(NamedTuple):
    """In a view, each card that the viewer does not know is `HIDDEN`."""

    hands: tuple[Cards, ...]
    passes: tuple[Cards, ...]
    """What each seat has passed in this deal."""
    plays: Plays
    seat: int | None
    taken: tuple[int, ...]
    """Each seat's points in this deal."""
    sheet: tuple[tuple[int, ...], ...]
    """The points of each finished deal."""
    last_trick: Plays
    out: tuple[int, ...]
    viewer: int | None = None

    @property
    def offset(self) -> int:
        return DIRECTIONS[len(self.sheet) % 4][1]

    @property
    def passing(self) -> bool:
        return not self.plays and self.offset > 0 and () in self.passes

    @property
    def trick(self) -> Plays:
        return self.plays[len(self.plays) // 4 * 4 :]

    def received(self, seat: int) -> Cards:
        return () if self.passing else self.passes[(seat - self.offset) % 4]


class Hearts(Game[Position, HeartsOptions]):
    """Play goes to the left, which is the next seat. The lowest score wins.

    Move:   a card, as `qs`, or the three to pass, as `2c th qs`.
    Cell:   `{owner, cards}`, for each seat's `hand0` and what lies before it, `table0`.
    Info:   `{hand, deal, passing, received, trick, lastTrick, heartsBroken, taken, sheet}`, and
            what the card table shows.
    """

    title = "Hearts"
    tagline = "Duck the hearts and the queen of spades"
    rules = (
        "Take as few points as you can: each heart costs 1 and the queen of spades 13. First pass "
        "three cards: left, right, across, then not at all. The two of clubs leads. Follow suit "
        "if you can; the highest card of the suit led takes the trick. No points may be played to "
        "the first trick, and no heart led until one has been played. Take all 26 points, and the "
        "others get them instead. The lowest score wins when someone reaches 100, or after the "
        "agreed number of deals."
    )
    options_model = HeartsOptions
    has_secrets = True
    appearance = Appearance(
        cards=TABLE,
        pieces=playing_cards(),
        facts={"taken": "This deal"},
        shows_scores=True,
        thumbnail=fanned("qs", "ah", colour=TABLE.colour),
    )
    lowest_wins = True

    @property
    def seats(self) -> int:
        return len(SEATS)

    @property
    def max_plies(self) -> int:
        most_deals = self.options.deals or len(SEATS) * (GOAL - 1) // MOON + 1
        return most_deals * (len(SEATS) + len(DECK))

    def start(self, rng: Random) -> Position:
        return _dealt(Position((), (), (), 0, (), (), (), ()), rng)

    def turn(self, position: Position) -> int | None:
        return position.seat

    def movers(self, position: Position) -> Sequence[int]:
        if position.seat is None:
            return []
        if position.passing:
            return [seat for seat in SEATS if not position.passes[seat]]
        return [position.seat]

    def for_mover(self, position: Position, seat: int) -> Position:
        return position._replace(seat=seat)

    def legal(self, position: Position) -> Sequence[str]:
        if position.seat is None or HIDDEN in (hand := position.hands[position.seat]):
            return []
        if position.passing:
            return [" ".join(cards) for cards in combinations(hand, 3)]
        if not position.plays:
            return ["2c"]
        if trick := position.trick:
            led = trick[0][1][1]
            if following := [card for card in hand if card[1] == led]:
                return following
            if len(position.plays) < 4:
                return [card for card in hand if card not in POINTS] or hand
        elif not _broken(position.plays):
            return [card for card in hand if card[1] != "h"] or hand
        return hand

    def parse_move(self, text: str) -> str:
        cards = re.findall(r"[^\s,]+", text.lower().translate(_TYPED).replace("10", "t"))
        if len(cards) not in (1, 3) or not all(card in _HEIGHT for card in cards):
            raise UnreadableMove(
                "A move is a card, or three cards to pass with spaces between. A card is a rank "
                "(2 to 9, t, j, q, k or a) and then a suit (c, d, s or h)."
            )
        if len(set(cards)) < len(cards):
            raise UnreadableMove("Pass three different cards.")
        return " ".join(in_order(cards))

    def check(self, position: Position, move: str) -> None:
        if position.seat is None:
            raise IllegalMove("The game is over.")
        cards, hand = move.split(), position.hands[position.seat]
        if position.passing != (len(cards) == 3):
            raise IllegalMove("Pass three cards first." if position.passing else "Play one card.")
        if not set(cards) <= set(hand):
            missing = next(card for card in cards if card not in hand)
            raise IllegalMove(f"You do not hold the {card_name(missing)}.")
        if position.passing or move in self.legal(position):
            return
        if not position.plays:
            raise IllegalMove("The two of clubs leads the first trick.")
        if not position.trick:
            raise IllegalMove("You cannot lead a heart until one has been played.")
        led = position.trick[0][1][1]
        if any(card[1] == led for card in hand):
            raise IllegalMove(f"You must follow suit with one of your {SUITS[led].name}.")
        raise IllegalMove("No points may be played to the first trick.")

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        return self._past_leavers(self._moved(position, move, rng), rng)

    def drop(self, position: Position, seat: int, rng: Random) -> Position:
        position = position._replace(out=(*position.out, seat))
        if len(position.out) == len(SEATS) - 1:
            return position._replace(seat=None)
        return self._past_leavers(position, rng)

    def out(self, position: Position) -> Sequence[int]:
        return position.out

    def scores(self, position: Position) -> Sequence[int]:
        return [sum(points) for points in zip(position.taken, *position.sheet, strict=True)]

    def outcome(self, position: Position) -> Outcome | None:
        if position.seat is not None:
            return None
        out, scores = position.out, self.scores(position)
        return Outcome.from_scores(
            [(out.index(seat) if seat in out else len(out), -scores[seat]) for seat in SEATS]
        )

    def ending(self, position: Position) -> str | None:
        if position.seat is not None or any(position.hands):
            return None
        return "the last deal was played" if self.options.deals else f"{GOAL} points were reached"

    def evaluate(self, position: Position, seat: int) -> float:
        scores = self.scores(position)
        return tanh((sum(scores) / len(SEATS) - scores[seat]) / (2 * MOON))

    def name_move(self, position: Position, move: str) -> str:
        return " ".join(map(short_name, move.split()))

    def observe(self, position: Position, viewer: int | None) -> Position:
        def only(known: Iterable[int | None], piles: tuple[Cards, ...]) -> tuple[Cards, ...]:
            return tuple(c if s in known else (HIDDEN,) * len(c) for s, c in enumerate(piles))

        giver = None if viewer is None or position.passing else (viewer - position.offset) % 4
        hands, passes = only([viewer], position.hands), only([viewer, giver], position.passes)
        return position._replace(hands=hands, passes=passes, viewer=viewer)

    def observe_move(self, played: Played[Position], viewer: int | None, now: Position) -> str:
        before = played.before
        if not before.passing or viewer == played.seat:
            return played.move
        delivered = not now.passing or len(now.sheet) > len(before.sheet)
        return played.move if delivered and viewer == (played.seat + before.offset) % 4 else HIDDEN

    def sample(self, view: Position, viewer: int | None, rng: Random) -> Position:
        if view.passing:
            piles = view.hands + view.passes
            unseen = [card for card in DECK if not any(card in pile for pile in piles)]
            piles = deal_unseen(piles, dict.fromkeys(unseen), rng)
            return view._replace(hands=piles[:4], passes=piles[4:], viewer=None)
        seen = {card for _, card in view.plays}.union(*view.hands)
        holders = _possible_holders(view, [card for card in DECK if card not in seen])
        hands, passes = deal_unseen(view.hands, holders, rng), list(view.passes)
        for giver in SEATS:
            if HIDDEN in passes[giver]:
                taker = (giver + view.offset) % 4
                held = hands[taker] + tuple(card for seat, card in view.plays if seat == taker)
                passes[giver] = in_order(rng.sample(held, 3))
        return view._replace(hands=hands, passes=tuple(passes), viewer=None)

    def layout(self, position: Position) -> Layout:
        return TABLE.layout()

    def cells(self, position: Position) -> Mapping[str, Cell]:
        cells: dict[str, Cell] = {}
        for seat, hand in enumerate(position.hands):
            fresh = position.received(seat) if len(position.plays) < 4 else ()
            marked = [card for card in fresh if card in hand and card != HIDDEN]
            cells[f"hand{seat}"] = {"owner": seat, "cards": list(hand), "marked": marked}
        if position.plays or not any(position.passes):
            trick = position.trick or position.last_trick
            taken = {"takenBy": _taker(trick)} if len(trick) == 4 else {}
            cells |= {f"table{s}": {"owner": s, "cards": [card], **taken} for s, card in trick}
        elif position.passing:
            for seat, cards in enumerate(position.passes):
                if cards:
                    cells[f"table{seat}"] = {"owner": seat, "cards": list(cards), "sealed": True}
        return cells

    def info(self, position: Position) -> Mapping[str, Any]:
        viewer, sheet = position.viewer, position.sheet
        direction = DIRECTIONS[len(sheet) % 4][0] if position.passing else None
        return {
            "hand": [] if viewer is None else list(position.hands[viewer]),
            "deal": len(sheet) + any(position.hands),
            "passing": direction,
            "received": [] if viewer is None else list(position.received(viewer)),
            "trick": [{"seat": seat, "card": card} for seat, card in position.trick],
            "lastTrick": [{"seat": seat, "card": card} for seat, card in position.last_trick],
            "heartsBroken": _broken(position.plays),
            "taken": position.taken,
            "sheet": sheet,
            "note": _note(position),
            "prompt": "Play a card" if position.trick else "Lead a card",
        } | ({"prompt": "Choose three cards", "confirm": f"Pass {direction}"} if direction else {})

    def dump(self, position: Position) -> Any:
        return position._asdict()

    def load(self, dumped: Any) -> Position:
        def frozen(value: Any) -> Any:
            return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value

        return Position(**{field: frozen(value) for field, value in dumped.items()})

    def _moved(self, position: Position, move: str, rng: Random) -> Position:
        hands, passes, plays, seat, taken, sheet, last_trick, out, _ = position
        assert seat is not None
        cards = move.split()
        hands = _with(hands, seat, tuple([card for card in hands[seat] if card not in cards]))
        if len(cards) > 1:
            return _passed(position._replace(hands=hands, passes=_with(passes, seat, tuple(cards))))
        plays += ((seat, move),)
        if len(plays) % 4:
            return Position(hands, passes, plays, (seat + 1) % 4, taken, sheet, last_trick, out)
        trick = plays[-4:]
        seat = _taker(trick)
        taken = _with(taken, seat, taken[seat] + sum(POINTS.get(card, 0) for _, card in trick))
        position = Position(hands, passes, plays, seat, taken, sheet, trick, out)
        return position if len(plays) < len(DECK) else self._scored(position, rng)

    def _scored(self, position: Position, rng: Random) -> Position:
        taken = position.taken
        points = tuple(MOON - own for own in taken) if MOON in taken else taken
        position = position._replace(
            passes=((),) * 4, taken=(0,) * 4, sheet=(*position.sheet, points)
        )
        deals = self.options.deals
        over = len(position.sheet) == deals if deals else max(self.scores(position)) >= GOAL
        return position._replace(seat=None) if over else _dealt(position, rng)

    def _past_leavers(self, position: Position, rng: Random) -> Position:
        """A seat that has left passes its highest cards and plays its lowest."""
        while position.out and (due := [s for s in self.movers(position) if s in position.out]):
            position = self.for_mover(position, due[0])
            if position.passing:
                highest = sorted(position.hands[due[0]], key=_HEIGHT.__getitem__)[-3:]
                move = " ".join(in_order(highest))
            else:
                move = min(self.legal(position), key=_HEIGHT.__getitem__)
            position = self._moved(position, move, rng)
        return position


def _dealt(position: Position, rng: Random) -> Position:
    deck = rng.sample(DECK, len(DECK))
    hands = tuple(in_order(deck[seat::4]) for seat in SEATS)
    position = position._replace(hands=hands, passes=((),) * 4, plays=(), taken=(0,) * 4, seat=0)
    return position if position.offset else _opened(position)


def _passed(position: Position) -> Position:
    if () in position.passes:
        return position._replace(seat=position.passes.index(()))
    hands, passes = position.hands, position.passes
    hands = tuple(in_order(hands[s] + passes[(s - position.offset) % 4]) for s in SEATS)
    return _opened(position._replace(hands=hands))


def _opened(position: Position) -> Position:
    return position._replace(seat=next(seat for seat in SEATS if "2c" in position.hands[seat]))


def _taker(trick: Plays) -> int:
    led = trick[0][1][1]
    return max((_HEIGHT[card], seat) for seat, card in trick if card[1] == led)[1]


def _broken(plays: Plays) -> bool:
    return any(card[1] == "h" for _, card in plays)


def _note(position: Position) -> str:
    sheet, between_deals = position.sheet, len(position.plays) in (0, len(DECK))
    notes = [f"Deal {len(sheet) + 1}"] if position.seat is not None else []
    if between_deals and sheet and sum(sheet[-1]) > MOON:
        notes.append("The moon was shot")
    elif position.seat is not None and _broken(position.plays):
        notes.append("Hearts broken")
    return " · ".join(notes)


def _possible_holders(view: Position, unseen: list[str]) -> dict[str, set[int]]:
    """The seats that may hold each unseen card, given what they played and were passed."""
    holders = {card: set(SEATS) for card in unseen}
    for index, (seat, card) in enumerate(view.plays):
        led = view.plays[index // 4 * 4][1][1]
        lacks = [other for other in unseen if other[1] == led] if card[1] != led else []
        if index < 4 and card in POINTS:
            lacks = [other for other in unseen if other not in POINTS]
        elif index % 4 == 0 and led == "h" and not _broken(view.plays[:index]):
            lacks = [other for other in unseen if other[1] != "h"]
        for other in lacks:
            holders[other].discard(seat)
    for giver, cards in enumerate(view.passes):
        holders |= {card: {(giver + view.offset) % 4} for card in cards if card in holders}
    if "2c" in holders and view.seat is not None:
        holders["2c"] = {view.seat}
    return holders


def _with(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    return (*values[:index], value, *values[index + 1 :])
