"""A game with no server, in the forms that a server gives: a State and a record."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, cast

from hexzones.bot import lines
from hexzones.bot.faults import Fault, kind_of
from hexzones.games import Match, Outcome, Played
from hexzones.games.optional import ending_of
from hexzones.protocol import times
from hexzones.protocol.messages.games import GameRecord, Layout, Move, Reason, Result, State
from hexzones.protocol.users import User


@dataclass(slots=True)
class LocalGame:
    first: int
    """Which of the two bots has seat 0."""
    names: tuple[str, ...]
    """By bot, not by seat."""
    match: Match
    moves: list[tuple[int, str]] = field(default_factory=list)
    """Each with its seat."""
    fault: Fault | None = None
    """Of the seat to move."""
    _before: Match | None = None
    _played: list[Played[Any]] = field(default_factory=list)
    """The moves again, in a game with secrets."""
    _id: str = field(default_factory=lambda: secrets.token_hex(12))
    _started: datetime = field(default_factory=times.now)

    def play(self, move: str) -> None:
        self._before, self.match = self.match, self.match.play(move)
        self.moves.append((self._before.turn or 0, move))
        if self.match.game.has_secrets and self.match.played:
            self._played.append(self.match.played)

    def moves_known_to(self, seat: int) -> list[tuple[int, str]]:
        if not self._played or self.fault or self.match.turn is None:
            return self.moves
        return [(played.seat, self.match.recall(played, seat)) for played in self._played]

    @property
    def result(self) -> Result:
        """Once it is over. As on a server, a bot that gives no legal move resigns."""
        rules, position = self.match.game, self.match.position
        seats = range(rules.seats)
        outcome = self.match.outcome or Outcome.from_scores([s != self.match.turn for s in seats])
        reason: Reason = "rules"
        if self.fault:
            reason = "timeout" if self.fault.kind == "timeout" else "resign"
        result: Result = {"winner": outcome.winner, "ranks": list(outcome.ranks), "reason": reason}
        ending = None if self.fault else ending_of(rules, position)
        return result | {"ending": ending} if ending else result

    @property
    def winner(self) -> int | None:
        """Which of the two bots won."""
        seat = self.result["winner"]
        return None if seat is None else seat ^ self.first

    def state(self, milliseconds: int) -> State:
        """While it goes on, as the seat to move sees it, with that long for each move."""
        rules, viewer = self.match.game, self.match.turn
        position = self.match.view(viewer)
        last: Move | None = None
        if self._before and (played := self.match.played):
            move, name = self.match.known(played, viewer)
            diff = dict(rules.diff(self._before.view(viewer), position))
            last = {"seat": played.seat, "move": move, "diff": diff}
            if name != move:
                last["name"] = name
        state: State = {
            "id": self._id,
            "kind": kind_of(rules),
            "options": lines.options(rules),
            "rulesVersion": rules.rules_version,
            "players": self._players(),
            "timeControl": None,
            "rated": False,
            "private": True,
            "league": None,
            "takebacks": False,
            "hasSecrets": rules.has_secrets,
            "layout": cast(Layout, dict(rules.layout(position))),
            "cells": dict(rules.cells(position)),
            "lastMove": last,
            "seq": self.match.ply,
            "ply": self.match.ply,
            "status": "running",
            "turn": self.match.turn,
            "movers": list(self.match.movers),
            "legal": list(rules.offered(position)),
            "scores": list(rules.scores(position)),
            "clock": [milliseconds] * 2,
            "firstMove": None,
            "info": dict(rules.info(position)),
            "result": None,
            "position": rules.dump(position),
            "online": [True, True],
            "out": [],
            "drawOffers": [],
            "claimAt": [None, None],
            "may": [[], []],
            "allMoved": len({seat for seat, _ in self.moves}) == 2,
        }
        return state | {"viewer": viewer} if rules.has_views else state

    def record(self) -> GameRecord:
        rules = self.match.game
        record: GameRecord = {
            "format": "hexzones-record",
            "version": 1,
            "id": self._id,
            "kind": kind_of(rules),
            "rulesVersion": rules.rules_version,
            "options": lines.options(rules),
            "seed": self.match.seed,
            "players": self._players(),
            "moves": [move for _, move in self.moves],
            "drops": [],
            "result": self.result,
            "scores": list(rules.scores(self.match.position)),
            "startedAt": times.iso(self._started),
        }
        return record | {"movedBy": [seat for seat, _ in self.moves]} if rules.has_views else record

    def _players(self) -> list[User]:
        bots = self.first, 1 - self.first
        return [{"id": f"bot{bot + 1}", "username": self.names[bot], "guest": True} for bot in bots]
