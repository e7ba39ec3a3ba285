"""A league at one moment. Pure.

`entering`, `control`, `results` and `pairing` hold what can happen to it. A function there that
changes nothing returns the league itself, so every call is safe to repeat.
"""

import hashlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from hexzones.games.clock import TimeControl
from hexzones.protocol import times
from hexzones.protocol.messages.leagues import LeagueFormat, LeagueNote
from hexzones.protocol.users import User
from hexzones.service.formats import FORMAT
from hexzones_league.faults import Fault
from hexzones_league.formats import FORMATS
from hexzones_league.formats.arena import Arena, Past
from hexzones_league.formats.base import Format
from hexzones_league.formats.fixtures import Fixture
from hexzones_league.formats.knockout import round_count
from hexzones_league.terms import TERMS, Terms

_NO_PAST = Past()


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, validate_by_name=True)

    def changed(self, **fields: Any) -> Self:
        if all(getattr(self, name) == value for name, value in fields.items()):
            return self
        return self.model_copy(update=fields)


class Entrant(_Stored):
    user: User
    """With the roster's name, if they have a row there."""
    code: str | None = None
    """Of their row in the roster."""
    rating: int | None = None
    """When they joined. It seeds them."""
    ready: bool = True
    resting: bool = False
    withdrawn: bool = False
    removed: bool = False
    """Withdrawn by the organiser or by a ban, and not by their own choice."""
    away_since: datetime | None = None
    """Since when the league has waited for them to be in reach and ready."""
    free_since: datetime | None = None
    """Since when they have waited for a game in an arena."""
    faults: dict[Fault, int] = Field(default_factory=dict)
    """In games that were begun. The fixtures tell of those that were not."""
    past: Past | None = None
    """In an arena."""

    @property
    def is_deleted(self) -> bool:
        return "deleted" in self.user


class RosterRow(_Stored):
    name: str
    id: str | None
    seed: int | None
    code: str


class Pairing(_Stored):
    """A game that its entrants have been sent to, and whose result is not in yet."""

    id: str
    index: int
    """Its fixture's."""
    started_at: datetime | None = None
    """None until the game is known to exist."""


class Run(_Stored):
    """All that a reset clears."""

    status: Literal["waiting", "running", "finished"] = "waiting"
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    time_is_up: bool = False
    paused_at: datetime | None = None
    resumed_at: datetime | None = None
    fixtures: Mapping[int, Fixture] = Field(default_factory=dict, exclude=True)
    """The games, by index and in its order. An arena keeps only those under way or corrected."""
    byes: list[Fixture] = Field(default_factory=list, exclude=True)
    pairings: list[Pairing] = Field(default_factory=list)
    drawn: int = 0
    """The next fixture's index."""
    total: int = 0
    """As `drawn`, less the fixtures that were called off."""
    over: int = 0
    round: int = 0
    """The latest of a Swiss or a knockout that has been paired."""
    called_round: int = 1
    """The latest that the organiser has asked for."""
    corrected: list[int] = Field(default_factory=list)
    """The indexes of the games whose result the organiser has changed."""
    notes: list[LeagueNote] = Field(default_factory=list)


class League(Run):
    id: str = Field(alias="_id")
    v: int = FORMAT
    version: int = 1
    stamp: str = ""
    """New at each write. Unlike a version, it never comes again after a crash or a restore."""
    number: int
    kind: str
    name: str
    format: LeagueFormat = "round_robin"
    rounds: int
    minutes: float | None = None
    seats: int = 2
    clock: dict[str, Any]
    options: dict[str, Any]
    openings: int
    away_seconds: float
    manual: bool = False
    """The organiser says when each game starts, so nobody has to say that they are ready."""
    auto_rounds: bool = True
    rated: bool = False
    creator: User | None
    request: str
    """A digest of the call that made the league, to tell a repeat from a clash."""
    secret: str
    """Hashed."""
    created_at: datetime = Field(default_factory=times.now)
    entrants: list[Entrant] = Field(default_factory=list)
    """By seed. From the start on, each keeps their place."""
    roster: list[RosterRow] = Field(default_factory=list)
    closed: bool = False
    """To all who have no code from the roster."""
    started_in: int = 0
    """The version in which it was last started."""
    seed: str = ""
    """New at each start, and never sent. Game ids and openings follow from it."""
    deleted: bool = False
    """It is kept only until its games have been stopped and forgotten."""

    @property
    def terms(self) -> Terms:
        return TERMS[self.format]

    @property
    def rules(self) -> Format:
        """Its format, as things stand."""
        fixtures = [*self.fixtures.values(), *self.byes]
        if self.format != "arena":
            return FORMATS[self.format](len(self.entrants), self.rounds, fixtures)
        pasts = [entrant.past or _NO_PAST for entrant in self.entrants]
        return Arena(len(pasts), self.rounds, fixtures, self.seats, pasts, self.time_is_up)

    @property
    def total_rounds(self) -> int:
        if self.format == "knockout":
            return round_count(len(self.entrants))
        return self.rounds if self.terms.has_rounds else 0

    @property
    def is_slow(self) -> bool:
        return bool(self.clock) and TimeControl.from_seconds(self.clock).slow

    @property
    def is_joinable(self) -> bool:
        if self.status != "running":
            return self.status == "waiting"
        is_ending = self.time_is_up or 0 < self.total_rounds <= self.round
        return self.terms.is_open and not is_ending

    @property
    def playing(self) -> set[int]:
        return {entrant for game in self.pairings for entrant in self.fixtures[game.index].seats}

    @property
    def withdrawn(self) -> set[int]:
        return {place for place, entrant in enumerate(self.entrants) if entrant.withdrawn}

    def may_pair(self, round_number: int) -> bool:
        return self.paused_at is None and (self.auto_rounds or round_number <= self.called_round)

    def pending(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        """The index and the entrants of each game that is still to be paired."""
        paired = {game.index for game in self.pairings}
        games = self.fixtures.items()
        return ((i, game.seats) for i, game in games if not game.outcome and i not in paired)

    def is_pending(self, index: int) -> bool:
        game = self.fixtures.get(index)
        return game is not None and game.outcome is None and self.pairing_at(index) is None

    def seated(self, index: int) -> list[Entrant]:
        return [self.entrants[entrant] for entrant in self.fixtures[index].seats]

    def place_of(self, user_id: str) -> int | None:
        return next((i for i, e in enumerate(self.entrants) if e.user["id"] == user_id), None)

    def pairing(self, game_id: str) -> Pairing | None:
        return next((game for game in self.pairings if game.id == game_id), None)

    def pairing_at(self, index: int) -> Pairing | None:
        return next((game for game in self.pairings if game.index == index), None)

    def pairing_of(self, user_id: str) -> Pairing | None:
        place = self.place_of(user_id)
        return next((g for g in self.pairings if place in self.fixtures[g.index].seats), None)

    def planned_id(self, index: int) -> str:
        return str(UUID(bytes=self._derived("game", index)[:16], version=4))

    def opening_seed(self, index: int) -> str:
        """Shared by games 1 and 2 of a round robin's pair or a knockout's match, and so on."""
        game = self.fixtures[index]
        pair = sorted(game.seats)
        if self.format == "round_robin":
            return self._derived("opening", pair, (game.round + 1) // 2).hex()
        if self.format == "knockout":
            earlier = sum(i < index and sorted(f.seats) == pair for i, f in self.fixtures.items())
            return self._derived("opening", pair, earlier // 2).hex()
        return self._derived("opening", index).hex()

    def game_seed(self, game_id: str) -> str:
        """By its id, so that a game played again after an abort gets new dice."""
        return self._derived("dice", game_id).hex()

    def with_entrant(self, place: int, **fields: Any) -> Self:
        entrants = list(self.entrants)
        entrants[place] = entrants[place].changed(**fields)
        return self.changed(entrants=entrants)

    def with_note(self, text: str) -> Self:
        return self.changed(notes=[*self.notes, {"round": self.round, "text": text}])

    def _derived(self, *purpose: object) -> bytes:
        return hashlib.sha256(f"{self.seed} {purpose}".encode()).digest()
