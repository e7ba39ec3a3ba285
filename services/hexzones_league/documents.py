"""A league as it is stored, and the least that a change to it has to write. Pure.

A fixture is `{round, seats, outcome}`. A round robin's 40,000 follow from the number of its
entrants, so it stores only their outcomes: `marks`, with a character for each.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hexzones.protocol.messages.games import Result
from hexzones.service.store import Document
from hexzones_league.formats.fixtures import DOUBLE_FORFEIT, Fixture, Outcome
from hexzones_league.formats.round_robin import schedule
from hexzones_league.league import League

_OUTCOMES: Mapping[str, Outcome | None] = {
    ".": None,
    "1": Outcome.won_by(0),
    "2": Outcome.won_by(1),
    "=": Outcome.won_by(None),
    "a": Outcome.won_by(0, played=False),
    "b": Outcome.won_by(1, played=False),
    "d": Outcome.won_by(None, played=False),
    "x": DOUBLE_FORFEIT,
}
_MARKS = {outcome: mark for mark, outcome in _OUTCOMES.items()}

BULK = "marks", "fixtures", "byes"
"""The fields that a league's summary can do without."""


class StoredOutcome(TypedDict):
    kind: Literal["played", "forfeit", "bye", "rest", "missed"]
    points: Sequence[float]


class StoredFixture(TypedDict):
    round: int
    seats: Sequence[int]
    outcome: StoredOutcome | None


class Played(TypedDict):
    """In `league_games`: how a game that was played began and ended."""

    game: str
    result: Result
    startedAt: datetime
    seats: NotRequired[Sequence[int]]
    """An arena's document forgets them."""


class StoredGame(Played):
    _id: str
    v: int


def read(document: Document) -> League:
    league = League.model_validate({k: v for k, v in document.items() if k not in BULK})
    if marks := document.get("marks"):
        games = zip(schedule(len(league.entrants), league.rounds), marks, strict=True)
        fixtures = {
            index: game if mark == "." else Fixture(game.round, game.seats, _OUTCOMES[mark])
            for index, (game, mark) in enumerate(games)
        }
    else:
        stored = document.get("fixtures", {})
        fixtures = {index: _fixture(stored[str(index)]) for index in sorted(map(int, stored))}
    return league.changed(fixtures=fixtures, byes=list(map(_fixture, document.get("byes", []))))


def changes(before: League, after: League) -> Document:
    """The update that makes one's document the other's."""
    new = {name for name, value in after if value != getattr(before, name)}
    fields, gone = after.model_dump(by_alias=True, include=new - {"entrants"}), {}
    if "entrants" in new:
        fields |= _entrant_changes(before, after)
    if "byes" in new:
        fields["byes"] = list(map(_stored, after.byes))
    if "fixtures" in new and after.format == "round_robin":
        fields["marks"] = "".join([_MARKS[game.outcome] for game in after.fixtures.values()])
    elif "fixtures" in new:
        old = before.fixtures
        fields |= {
            f"fixtures.{i}": _stored(f) for i, f in after.fixtures.items() if f != old.get(i)
        }
        gone = {f"fixtures.{index}": "" for index in old if index not in after.fixtures}
    return {"$set": fields, "$unset": gone}


def _entrant_changes(before: League, after: League) -> Document:
    if len(after.entrants) < len(before.entrants):
        return after.model_dump(by_alias=True, include={"entrants"})
    return {
        f"entrants.{place}": entrant.model_dump(by_alias=True)
        for place, entrant in enumerate(after.entrants)
        if place >= len(before.entrants) or entrant is not before.entrants[place]
    }


def _stored(fixture: Fixture) -> StoredFixture:
    number, seats, outcome = fixture
    if outcome is None:
        return {"round": number, "seats": seats, "outcome": None}
    ending = StoredOutcome(kind=outcome.kind, points=outcome.points)
    return {"round": number, "seats": seats, "outcome": ending}


def _fixture(stored: StoredFixture) -> Fixture:
    ending = stored["outcome"]
    outcome = Outcome(ending["kind"], tuple(ending["points"])) if ending else None
    return Fixture(stored["round"], tuple(stored["seats"]), outcome)
