"""A game as its log tells it. Pure: the same header and events always give the same game."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from hexzones.games import Game, Match, Played
from hexzones.games.clock import Clock, TimeControl
from hexzones.protocol.messages.games import Result, Status
from hexzones.protocol.users import User, computer_level
from hexzones.service.rules import rules_for
from hexzones_worker.documents import Event, Setup, StoredGame
from hexzones_worker.line import Line


def audience_of(stored: Setup) -> list[str] | None:
    """The authids that may see a game, or None if anyone may."""
    if stored["private"] or stored["locked"]:
        return [*(player["id"] for player in stored["players"]), *stored["partners"]]
    return None


@dataclass(frozen=True, slots=True)
class Header:
    """What is fixed when a game is created."""

    id: str
    kind: str
    game: Game[Any, Any]
    seed: str
    players: list[User]
    """Their names alone can change."""
    seats: Mapping[str, int]
    people: list[str]
    computers: list[str]
    """The players' ids, in two parts."""
    control: TimeControl | None
    audience: list[str] | None
    has_views: bool
    """Whether seats can be sent different things."""
    document: StoredGame

    @classmethod
    def from_document(cls, stored: StoredGame) -> Self:
        seats = {player["id"]: seat for seat, player in enumerate(stored["players"])}
        game = rules_for(stored["kind"], stored["options"], rules_version=stored["rulesVersion"])
        return cls(
            id=stored["_id"],
            kind=stored["kind"],
            game=game,
            seed=stored["seed"],
            players=stored["players"],
            seats=seats,
            people=[user for user in seats if not computer_level(user)],
            computers=[user for user in seats if computer_level(user)],
            control=TimeControl.from_seconds(stored["clock"]) if stored["clock"] else None,
            audience=audience_of(stored),
            has_views=game.has_views,
            document=stored,
        )


class Progress(NamedTuple):
    """A game after some events."""

    seq: int
    match: Match
    clock: Clock | None
    away_since: tuple[datetime | None, ...]
    active_at: datetime
    movers: Mapping[int, int]
    """The seats that may move, each with the ply since which it has had this move to make."""
    moved: frozenset[int] = frozenset()
    offers: tuple[int, ...] = ()
    result: Result | None = None
    sealed: tuple[tuple[int, Played[Any]], ...] = ()
    """The moves that somebody does not know in full, each with its ply, counted from 1."""
    ply: int = 0
    """It counts every move and every take-back, where the match counts the moves that stand."""
    line: Line | None = None
    """Only in a game with take-backs."""

    @classmethod
    def before_start(cls, header: Header) -> Self:
        seats = len(header.players)
        match = Match.start(header.game, header.seed)
        clock = header.control and header.control.start(seats)
        movers = dict.fromkeys(match.movers, 0)
        line = Line(clock.left if clock else None) if header.document.get("takebacks") else None
        return cls(
            0, match, clock, (None,) * seats, header.document["createdAt"], movers, line=line
        )

    @property
    def turn(self) -> int | None:
        return None if self.result else self.match.turn

    @property
    def online(self) -> list[bool]:
        return [since is None for since in self.away_since]

    @property
    def playing(self) -> list[int]:
        """The seats that are not out."""
        out = self.match.game.out(self.match.position)
        return [seat for seat in range(len(self.away_since)) if seat not in out]

    @property
    def all_moved(self) -> bool:
        return len(self.moved) == len(self.away_since)

    @property
    def status(self) -> Status:
        if self.result:
            return "over"
        away = self.clock is None and any(self.away_since)
        return "paused" if away and any(self.away_since[s] for s in self.playing) else "running"


def advance(before: Progress, event: Event, match: Match | None = None) -> Progress:
    """`match` is the one after this event, where the caller has it already."""
    seq, current, clock, away, active_at, movers, moved, offers, result, sealed, ply, line = before
    if "move" in event:
        ply += 1
        current = match or current.play(event["move"], event["seat"])
        if current.game.has_secrets and current.played:
            sealed += ((current.ply, current.played),)
        active_at = event["at"]
        if event["seat"] not in moved:
            moved |= {event["seat"]}
    if "drop" in event:
        current = match or current.drop(event["drop"]) or current
    if line and "back" in event:
        current, ply, active_at, movers = line.before(event["back"]).match, ply + 1, event["at"], {}
    if current is not before.match:
        mover = event.get("seat")
        movers = {s: ply if s == mover else movers.get(s, ply) for s in current.movers}
        sealed = sealed and tuple(move for move in sealed if not current.is_public(move[1]))
    if "clock" in event:
        clock = Clock(tuple(event["clock"]), event.get("firstMove"))
    if "online" in event:
        pairs = zip(event["online"], away, strict=True)
        away = tuple(None if online else since or event["at"] for online, since in pairs)
    if "offers" in event:
        offers = tuple(event["offers"])
    if "result" in event:
        result, movers = event["result"], {}
    if line:
        line = _advance_line(line, event, before.match, current, clock)
    return Progress(
        seq + 1, current, clock, away, active_at, movers, moved, offers, result, sealed, ply, line
    )


def _advance_line(
    line: Line, event: Event, before: Match, after: Match, clock: Clock | None
) -> Line:
    if "back" in event:
        return line.back(event["back"])
    if after is not before:
        return line.on(before, after, event.get("seat"), clock.left if clock else None)
    return line._replace(agreed=tuple(event["agreed"])) if "agreed" in event else line
