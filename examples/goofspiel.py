"""Goofspiel: both players bid at once, in secret, for prizes from a face-down pile."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from hexzones.games import HIDDEN, Cell, Game, Layout, Options, Played
from hexzones.games.appearance import Appearance, CardTable, Pile

CARDS = range(1, 8)
BIDS = {f"bids{seat}": Pile("Bids", seat, spread=7) for seat in (0, 1)}
TABLE = CardTable(hands=["hand0", "hand1"], piles={"prizes": Pile("Prizes", spread=7), **BIDS})


class Position(NamedTuple):
    prizes: tuple[int, ...]  # In order. A 0 is face down.
    bids: tuple[tuple[int, ...], ...]  # By seat. A 0 is sealed.
    seat: int = 0  # Whose bid is meant, while both may bid.
    shown: Sequence[int | None] = (0, 1)  # The seats whose hands lie face up.

    @property
    def round(self) -> int:
        return min(map(len, self.bids))


class Goofspiel(Game[Position, Options]):
    title = "Goofspiel"
    rules = "Bid one of your cards for each prize. The higher bid takes it, and a tie wastes it."
    has_secrets = True
    max_plies = 2 * len(CARDS)
    appearance = Appearance(cards=TABLE, shows_scores=True)

    def start(self, rng: Random) -> Position:
        return Position(tuple(rng.sample(CARDS, len(CARDS))), ((), ()))

    def movers(self, position: Position) -> Sequence[int]:
        return [s for s in (0, 1) if len(position.bids[s]) == position.round < len(CARDS)]

    def for_mover(self, position: Position, seat: int) -> Position:
        return position._replace(seat=seat)

    def turn(self, position: Position) -> int | None:
        return position.seat if self.movers(position) else None

    def legal(self, position: Position) -> Sequence[str]:
        return [str(card) for card in CARDS if card not in position.bids[position.seat]]

    def apply(self, position: Position, move: str, rng: Random) -> Position:
        bids = list(position.bids)
        bids[position.seat] += (int(move),)
        return Position(position.prizes, tuple(bids), seat=int(len(bids[0]) > len(bids[1])))

    def scores(self, position: Position) -> Sequence[float]:
        rounds = list(zip(position.prizes, *position.bids, strict=False))
        return [sum(p for p, a, b in rounds if a > b), sum(p for p, a, b in rounds if b > a)]

    def observe(self, position: Position, viewer: int | None) -> Position:
        now = position.round
        prizes = tuple(prize if i <= now else 0 for i, prize in enumerate(position.prizes))
        bids = tuple(
            tuple(bid if i < now or seat == viewer else 0 for i, bid in enumerate(made))
            for seat, made in enumerate(position.bids)
        )
        return Position(prizes, bids, position.seat, (viewer,))

    def observe_move(self, played: Played[Position], viewer: int | None, now: Position) -> str:
        return played.move if viewer == played.seat or now.round > played.before.round else HIDDEN

    def sample(self, view: Position, viewer: int | None, rng: Random) -> Position:
        def filled(cards: tuple[int, ...]) -> tuple[int, ...]:
            unseen = [card for card in rng.sample(CARDS, len(CARDS)) if card not in cards]
            return tuple(card or unseen.pop() for card in cards)

        return Position(filled(view.prizes), tuple(map(filled, view.bids)), view.seat)

    def layout(self, position: Position) -> Layout:
        return TABLE.layout()

    def cells(self, position: Position) -> Mapping[str, Cell]:
        cells: dict[str, Cell] = {"prizes": {"cards": [str(p or HIDDEN) for p in position.prizes]}}
        for seat, made in enumerate(position.bids):
            hand = [str(card) for card in CARDS if card not in made]
            hand = hand if seat in position.shown else [HIDDEN] * (len(CARDS) - len(made))
            cells[f"hand{seat}"] = {"owner": seat, "cards": hand}
            bids, sealed = [str(bid or HIDDEN) for bid in made], len(made) > position.round
            cells[f"bids{seat}"] = {"owner": seat, "cards": bids, "sealed": sealed}
        return cells

    def dump(self, position: Position) -> Any:
        return position

    def load(self, dumped: Any) -> Position:
        prizes, bids, seat, shown = dumped
        return Position(tuple(prizes), tuple(map(tuple, bids)), seat, tuple(shown))
