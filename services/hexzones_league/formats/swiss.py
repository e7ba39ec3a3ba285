"""A set number of rounds, in each of which entrants of like score meet, and no pair meets twice."""

from collections.abc import Callable, Collection, Sequence
from importlib.util import find_spec

from hexzones.protocol.errors import Invalid
from hexzones_league.formats.base import Draw, Format
from hexzones_league.formats.cards import Card, Seats, cards_of
from hexzones_league.formats.fixtures import BYE, Fixture
from hexzones_league.formats.swiss_tie_breaks import BUCHHOLZ, BUCHHOLZ_CUT_1, SONNEBORN_BERGER


class Swiss(Format):
    tie_breaks = BUCHHOLZ_CUT_1, BUCHHOLZ, SONNEBORN_BERGER

    def pair(self, free: Sequence[int]) -> Draw:
        """By the Dutch system. Where that allows no round, seats give way, and then repeats."""
        from hexzones_league.formats import dutch

        cards, number, present = cards_of(self), self.round + 1, set(free)
        boards = dutch.pair(cards, present, self.rounds) if free else []
        notes = []
        if boards is None:
            evened, met = list(map(_with_even_seats, cards)), _last_meetings(cards, present)
            boards = _fewest_repeats(lambda x: dutch.pair(evened, present, self.rounds, x), met)
            boards = [tuple(sorted(b, key=lambda e: _first_seats(cards[e]))) for b in boards]
            notes = [_note(number, [b for b in map(_unordered, boards) if b in met])]
        return Draw([Fixture(number, b, None if b[1:] else BYE) for b in boards], notes)

    @property
    def finished(self) -> bool:
        return self.round >= self.rounds and self.all_over


def check_installed() -> None:
    if find_spec("py4swiss") is None:
        raise Invalid(
            "This server cannot pair a Swiss, since py4swiss has no build for its machine. Its "
            "operator can compile one with: pip install git+https://github.com/Moritz72/py4swiss",
            field="format",
        )


def _first_seats(card: Card) -> list[int]:
    """Lower for whoever is more due to move first: the balance, then each game from the latest."""
    seats = [1 if turnout.colour == "w" else -1 for turnout in card if turnout.is_played]
    return [sum(seats), *reversed(seats)]


def _with_even_seats(card: Card) -> Card:
    """As if the seats had alternated: the entrant is due the same one, but cannot insist."""
    evened, was_first = [], _first_seats(card) > [0, 0]
    for turnout in reversed(card):
        if turnout.is_played:
            turnout, was_first = turnout._replace(colour="w" if was_first else "b"), not was_first
        evened.append(turnout)
    return evened[::-1]


def _last_meetings(cards: Sequence[Card], present: Collection[int]) -> dict[Seats, int]:
    """The round in which each pair last played, and each entrant last had a point without."""
    met: dict[Seats, int] = {}
    for entrant in present:
        for number, turnout in enumerate(cards[entrant], 1):
            if turnout.is_free_point:
                met[entrant,] = number
            elif turnout.is_played and turnout.opponent is not None:
                met[_unordered((entrant, turnout.opponent))] = number
    return met


def _fewest_repeats(
    pair: Callable[[set[Seats]], list[Seats] | None], met: dict[Seats, int]
) -> list[Seats]:
    """Lets the oldest meetings happen again, and then bars each that the round can do without."""
    for latest in sorted({0, *met.values()}):
        again = {seats for seats, number in met.items() if number <= latest}
        if boards := pair(again):
            break
    assert boards, "With every repeat allowed, anybody may play anybody."
    needed: set[Seats] = set()
    while doubtful := sorted(again.intersection(map(_unordered, boards)) - needed):
        if better := pair(again - {doubtful[0]}):
            boards = better
            again.remove(doubtful[0])
        else:
            needed.add(doubtful[0])
    return boards


def _note(number: int, repeats: list[Seats]) -> str:
    pairs = sum(len(seats) == 2 for seats in repeats)
    eased = [f"{pairs} pairs meet again" if pairs > 1 else "one pair meets again"] if pairs else []
    if len(repeats) > pairs:
        eased.append("the bye goes to an entrant who has had a point without playing")
    how = " and ".join(eased) or "seats are less even than usual"
    return f"No pairing of round {number} keeps every Swiss rule, so {how}."


def _unordered(seats: Seats) -> Seats:
    return tuple(sorted(seats))
