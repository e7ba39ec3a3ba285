"""The JSON record that the server exports."""

import re
from collections import deque
from random import Random
from typing import Any, Literal, NoReturn

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from hexzones.games import BadOptions, Game, Match, MoveError, Outcome, UnknownGame, new_game
from hexzones.records.replayed import BadRecord, Replayed


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, alias_generator=to_camel)


class Player(_Part):
    username: str


class Drop(_Part):
    """A seat that left a game of three or more after `ply` moves."""

    ply: int
    seat: int


class Result(_Part):
    winner: int | None
    ranks: list[int] | None = None
    reason: Literal["rules", "resign", "timeout", "agreement", "abandoned", "aborted"]


class Record(_Part):
    """The fields that a replay needs. Any other is passed over."""

    format: Literal["hexzones-record"]
    version: Literal[1]
    kind: str
    rules_version: int | None = Field(None, ge=1)
    options: dict[str, Any] = {}
    seed: str | None = None
    players: list[Player] = []
    moves: list[str]
    moved_by: list[int] | None = None
    drops: list[Drop] = []
    result: Result | None = None
    scores: list[float] | None = None
    started_at: object = None

    @property
    def date(self) -> str | None:
        """The day that it started, as `2026-01-31`."""
        found = re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", str(self.started_at))
        return found[0] if found else None


class _NoSeed(Random):
    def getrandbits(self, k: int, /) -> NoReturn:
        self.random()

    def random(self) -> NoReturn:
        raise BadRecord("This game needs its seed, which a record holds only once play is over.")


def replay_record(data: object) -> Replayed:
    """Replays parsed JSON and checks the scores and result that it claims, or `BadRecord`."""
    if not isinstance(data, dict) or data.get("format") != "hexzones-record":
        raise BadRecord('This JSON is no record: it lacks "format": "hexzones-record".')
    try:
        record = Record.model_validate(data)
        game = new_game(record.kind, record.options, rules_version=record.rules_version)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadRecord(f"Field {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    except (UnknownGame, BadOptions) as error:
        raise BadRecord(str(error)) from None
    names = [player.username for player in record.players]
    if names and len(names) != game.seats:
        raise BadRecord(f"The game has {game.seats} seats, but the record names {len(names)}.")
    players = tuple(names or (f"Seat {seat}" for seat in range(game.seats)))
    match = _play(game, record)
    scores = list(game.scores(match.position))
    if record.scores is not None and record.scores != scores:
        claimed = ", ".join(f"{score:g}" for score in record.scores)
        raise BadRecord(f"The record claims scores of [{claimed}], but the moves give {scores}.")
    if record.result is None:
        return Replayed(match, players, match.outcome)
    return Replayed(match, players, _outcome(match, record.result), record.result.reason)


def _play(game: Game[Any, Any], record: Record) -> Match:
    if record.seed is None:
        if game.has_secrets:
            raise BadRecord("This game has secrets, which a record holds only once play is over.")
        game.start(_NoSeed())
    seats = [None] * len(record.moves) if record.moved_by is None else record.moved_by
    if len(seats) != len(record.moves):
        raise BadRecord(f"There are {len(record.moves)} moves, but movedBy has {len(seats)} seats.")
    match, drops = Match.start(game, record.seed or ""), deque(record.drops)
    for move, seat in zip(record.moves, seats, strict=True):
        match = _drop_due(match, drops, len(record.moves))
        try:
            match = match.play(move, seat)
        except MoveError as error:
            raise BadRecord.at_move(match.ply + 1, move, error) from None
        if record.seed is None and match.played:
            game.apply(match.played.before, match.played.move, _NoSeed())
    match = _drop_due(match, drops, len(record.moves))
    if drops:
        raise BadRecord(f"The drop after move {drops[0].ply} is out of order, or has no such move.")
    return match


def _drop_due(match: Match, drops: deque[Drop], last_ply: int) -> Match:
    game = match.game
    while drops and drops[0].ply == match.ply:
        seat = drops.popleft().seat
        if match.turn is None or not 0 <= seat < game.seats or seat in game.out(match.position):
            raise BadRecord(f"Seat {seat} cannot leave after move {match.ply}: it is not in play.")
        without = match.drop(seat)
        if without is None and match.ply < last_ply:
            raise BadRecord(f"Seat {seat} left after move {match.ply}, which ends the game.")
        match = without or match
    return match


def _outcome(match: Match, result: Result) -> Outcome:
    """The rules decide a game that was played out. Of any other, only consistency can be asked."""
    seats, played_out = match.game.seats, match.outcome
    if played_out is None and result.reason == "rules":
        raise BadRecord(f"The record claims a result, but play is not over after move {match.ply}.")
    if result.ranks:
        claimed = Outcome(tuple(result.ranks))
    else:
        claimed = played_out or Outcome.from_scores([s == result.winner for s in range(seats)])
    if played_out is not None and claimed != played_out:
        ranks = list(played_out.ranks)
        raise BadRecord(f"The record claims ranks of {result.ranks}, but the moves give {ranks}.")
    if len(claimed.ranks) != seats or min(claimed.ranks) != 1 or max(claimed.ranks) > seats:
        raise BadRecord(f"The ranks {result.ranks} do not place {seats} seats.")
    if claimed.winner != result.winner:
        raise BadRecord(f"The record's winner does not fit the ranks {list(claimed.ranks)}.")
    if result.reason in ("agreement", "aborted") and result.winner is not None:
        raise BadRecord(f"A game that ends as {result.reason!r} has no winner.")
    return claimed
