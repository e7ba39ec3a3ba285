"""A league, and what its entrants, its organiser and its results do to it. Pure.

A method that changes nothing returns the league itself, so every call is safe to repeat.
"""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID, uuid4

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from hexzones.games.clock import TimeControl
from hexzones.protocol import limits, times
from hexzones.protocol.errors import Forbidden, Full, Invalid, NotFound, Stale, Taken
from hexzones.protocol.names import name_key
from hexzones.protocol.users import User
from hexzones.service.formats import FORMAT
from hexzones_league import marks
from hexzones_league.faults import Fault
from hexzones_league.schedule import Fixture, game_count, round_robin


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, validate_by_name=True)

    def changed(self, **fields: Any) -> Self:
        if all(getattr(self, name) == value for name, value in fields.items()):
            return self
        return self.model_copy(update=fields)


class Entrant(_Stored):
    user: User
    ready: bool = True
    withdrawn: bool = False
    removed: bool = False
    """Withdrawn by the organiser or by a ban, and not by their own choice."""
    away_since: datetime | None = None
    """Since when they have been out of reach, or neither in a game nor ready for one."""
    faults: dict[Fault, int] = Field(default_factory=dict)
    """In games that were begun. The marks tell of those that were not."""


class Pairing(_Stored):
    """A game that two entrants have been sent to, and whose result is not in yet."""

    id: str
    index: int
    """Its place in the schedule."""
    started_at: datetime | None = None
    """None until the game is known to exist."""


class League(_Stored):
    id: str = Field(alias="_id")
    v: int = FORMAT
    version: int = 1
    status: Literal["waiting", "running", "finished"] = "waiting"
    number: int
    kind: str
    name: str
    rounds: int
    clock: dict[str, Any]
    options: dict[str, Any]
    openings: int
    away_seconds: float
    creator: User | None
    request: str
    """A digest of the call that made the league, to tell a repeat from a clash."""
    secret: str
    """Hashed."""
    created_at: datetime = Field(default_factory=times.now)
    entrants: list[Entrant] = Field(default_factory=list)
    started_in: int = 0
    """The version in which it was last started."""
    seed: str = ""
    """New at each start, and never sent. Game ids and openings follow from it."""
    marks: str = ""
    """One for each game of the schedule."""
    pairings: list[Pairing] = Field(default_factory=list)
    manual: bool = False
    """The organiser says when each game starts, so nobody has to say that they are ready."""

    @property
    def schedule(self) -> tuple[Fixture, ...]:
        return round_robin(len(self.entrants), self.rounds) if self.marks else ()

    @property
    def is_slow(self) -> bool:
        return bool(self.clock) and TimeControl.from_seconds(self.clock).slow

    @property
    def playing(self) -> set[int]:
        return {entrant for game in self.pairings for entrant in self.schedule[game.index].seats}

    def pending(self) -> Iterator[tuple[int, tuple[int, int]]]:
        """The index and the entrants of each game that is still to be paired."""
        schedule = self.schedule
        return ((i, schedule[i].seats) for i, m in enumerate(self.marks) if m == marks.PENDING)

    def seated(self, index: int) -> list[Entrant]:
        return [self.entrants[entrant] for entrant in self.schedule[index].seats]

    def place_of(self, user_id: str) -> int | None:
        return next((i for i, e in enumerate(self.entrants) if e.user["id"] == user_id), None)

    def pairing(self, game_id: str) -> Pairing | None:
        return next((game for game in self.pairings if game.id == game_id), None)

    def pairing_of(self, user_id: str) -> Pairing | None:
        place = self.place_of(user_id)
        return next((g for g in self.pairings if place in self.schedule[g.index].seats), None)

    def planned_id(self, index: int) -> str:
        return str(UUID(bytes=self._derived("game", index)[:16], version=4))

    def opening_seed(self, index: int) -> str:
        """Shared by a pair's games of rounds 1 and 2, of rounds 3 and 4, and so on."""
        fixture = self.schedule[index]
        return self._derived("opening", sorted(fixture.seats), (fixture.round + 1) // 2).hex()

    def game_seed(self, game_id: str) -> str:
        """By its id, so that a game played again after an abort gets new dice."""
        return self._derived("dice", game_id).hex()

    def joined_by(self, user: User) -> Self:
        if self.place_of(user["id"]) is not None:
            return self.with_ready(user["id"])
        if self.status != "waiting":
            raise Forbidden("This league has started, and takes no new entrants.")
        name = user["username"]
        if any(name_key(entrant.user["username"]) == name_key(name) for entrant in self.entrants):
            raise Taken(
                f"Another entrant is called {name}; choose another name, "
                "or have the organiser remove that one."
            )
        count = len(self.entrants) + 1
        if count > limits.LEAGUE_ENTRANTS:
            raise Full(f"A league has at most {limits.LEAGUE_ENTRANTS} entrants.")
        if game_count(count, self.rounds) > limits.LEAGUE_GAMES:
            raise Full(f"One more entrant would take this league past {limits.LEAGUE_GAMES} games.")
        return self.changed(entrants=[*self.entrants, Entrant(user=user)])

    def with_ready(self, user_id: str) -> Self:
        """No effect during a game: that is a repeat of the call that led to it."""
        place = self.place_of(user_id)
        if place is None:
            raise Forbidden("You are not in this league; join it first.")
        if self.status != "running" or place in self.playing:
            return self
        if self.entrants[place].withdrawn:
            raise Forbidden("You have been withdrawn from this league.")
        return self._with_entrant(place, ready=True)

    def without(self, user_id: str, *, if_waiting: bool = False, removed: bool = False) -> Self:
        place = self.place_of(user_id)
        if place is None or self.status == "finished":
            return self
        if self.status == "waiting":
            return self.changed(entrants=self.entrants[:place] + self.entrants[place + 1 :])
        if if_waiting or self.entrants[place].withdrawn:
            return self
        return self._with_entrant(place, withdrawn=True, removed=removed, ready=False)

    def started(self) -> Self:
        if self.status != "waiting":
            return self
        if len(self.entrants) < 2:
            raise Invalid(f"A league needs two entrants to start, and has {len(self.entrants)}.")
        return self.changed(
            status="running",
            started_in=self.version + 1,
            seed=secrets.token_hex(16),
            marks=marks.PENDING * game_count(len(self.entrants), self.rounds),
        )

    def reset(self, version: int) -> Self:
        """`version` is any since the start, so that a late repeat cannot undo the next start."""
        if self.status == "waiting":
            return self
        if not self.started_in <= version <= self.version:
            raise Stale(f"Version {version} is not of this run of the league; fetch its state.")
        entrants = [Entrant(user=e.user) for e in self.entrants if not e.withdrawn]
        return self.changed(status="waiting", entrants=entrants, marks="", pairings=[])

    def paired(self, index: int) -> Self:
        self._check_manual()
        if self.status == "waiting" or not 0 <= index < len(self.marks):
            raise NotFound("This league has no such game, or has not started.", field="game")
        if self.marks[index] != marks.PENDING:
            return self
        if not self.playing.isdisjoint(self.schedule[index].seats):
            raise Taken("One of this game's entrants is playing another.", field="game")
        # Not the planned id, which a game that was put back would have used up.
        pairings = [*self.pairings, Pairing(id=str(uuid4()), index=index)]
        return self.marked({index: marks.RUNNING}).changed(pairings=pairings)

    def unpaired(self) -> Self:
        self._check_manual()
        put_back = {game.index: marks.PENDING for game in self.pairings}
        return self.marked(put_back).changed(pairings=[])

    def marked(self, changes: Mapping[int, str]) -> Self:
        if not changes:
            return self
        marked = list(self.marks)
        for index, mark in changes.items():
            marked[index] = mark
        return self.changed(marks="".join(marked))

    def with_game_started(self, game_id: str, at: datetime) -> Self:
        game = self.pairing(game_id)
        return self._with_pairing(game_id, started_at=(game and game.started_at) or at)

    def with_game_replaced(self, game_id: str) -> Self:
        """For a game that was aborted, or whose id somebody else took."""
        return self._with_pairing(game_id, id=str(uuid4()), started_at=None)

    def with_game_over(self, game_id: str, mark: str, fault: Fault | None = None) -> Self:
        """`fault` is the loser's, if there is one."""
        game = self.pairing(game_id)
        if game is None:
            return self
        others = [other for other in self.pairings if other is not game]
        league = self.marked({game.index: mark}).changed(pairings=others)
        first, second = marks.POINTS[mark]
        if fault is None or first == second:
            return league
        loser = self.schedule[game.index].seats[first > second]
        faults = self.entrants[loser].faults
        return league._with_entrant(loser, faults=faults | {fault: faults.get(fault, 0) + 1})

    def unplayed_losses(self) -> Counter[int]:
        """By entrant."""
        unplayed = {marks.VOID, *marks.FORFEITED.values()}
        return Counter(
            entrant
            for game, mark in zip(self.schedule, self.marks, strict=True)
            if mark in unplayed
            for entrant, points in zip(game.seats, marks.POINTS[mark], strict=True)
            if points == 0
        )

    def _check_manual(self) -> None:
        if not self.manual:
            raise Forbidden("This league pairs its entrants by itself.")

    def _with_entrant(self, place: int, **fields: Any) -> Self:
        entrants = [e.changed(**fields) if i == place else e for i, e in enumerate(self.entrants)]
        return self.changed(entrants=entrants)

    def _with_pairing(self, game_id: str, **fields: Any) -> Self:
        pairings = [g.changed(**fields) if g.id == game_id else g for g in self.pairings]
        return self.changed(pairings=pairings)

    def _derived(self, *purpose: object) -> bytes:
        return hashlib.sha256(f"{self.seed} {purpose}".encode()).digest()
