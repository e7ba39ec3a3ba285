"""An entrant's rounds in a Swiss, as FIDE's tournament report file (TRF) writes them."""

from typing import Literal, NamedTuple

from hexzones_league.formats.base import Format
from hexzones_league.formats.fixtures import Fixture

Code = Literal["1", "=", "0", "D", "+", "-", "U", "H", "Z", " "]
"""A win, a draw or a loss; a draw without a move; a forfeit won or lost; the pairing's bye; a round
sat out for half a point or for none; and a game that is not over."""

_PLAYED: dict[float, Code] = {1: "1", 0.5: "=", 0: "0"}
_FORFEITED: dict[float, Code] = {1: "+", 0.5: "D", 0: "-"}
_UNPAIRED: dict[float, Code] = {1: "U", 0.5: "H", 0: "Z"}


class Turnout(NamedTuple):
    """One entrant's part in one round."""

    opponent: int | None
    colour: Literal["w", "b", "-"]
    """White is the first seat."""
    code: Code
    points: float

    @property
    def is_played(self) -> bool:
        return self.code in "1=0D "

    @property
    def is_sat_out(self) -> bool:
        """FIDE's "requested bye", which takes in the rounds before joining and after leaving."""
        return self.code in "HZ"

    @property
    def is_voluntary(self) -> bool:
        """FIDE's "voluntary unplayed round"."""
        return self.code in "HZ-"

    @property
    def is_free_point(self) -> bool:
        return self.code in "U+"


Card = list[Turnout]
Seats = tuple[int, ...]
"""The entrants of a game, or the one who has the bye."""


def cards_of(league: Format) -> list[Card]:
    """By entrant."""
    return [[_turnout(fixture, e) for fixture in card] for e, card in enumerate(league.cards)]


def _turnout(fixture: Fixture, entrant: int) -> Turnout:
    opponent, points = fixture.opponent_of(entrant), fixture.points_of(entrant)
    if opponent is None:
        return Turnout(None, "-", _UNPAIRED[points], points)
    code: Code = " "
    if fixture.outcome:
        code = (_PLAYED if fixture.outcome.kind == "played" else _FORFEITED)[points]
    return Turnout(opponent, "w" if fixture.seats[0] == entrant else "b", code, points)
