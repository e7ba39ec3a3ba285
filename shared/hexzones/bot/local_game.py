"""A game with no server, in the forms that a server gives: a State and a record."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import cast

from hexzones.bot import lines
from hexzones.bot.faults import Fault, kind_of
from hexzones.games import Match, Outcome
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
    _id: str = field(default_factory=lambda: secrets.token_hex(12))
    _started: datetime = field(default_factory=times.now)

    def play(self, move: str) -> None:
        self._before, self.match = self.match, self.match.play(move)
        self.moves.append((self._before.turn or 0, move))

    @property
    def result(self) -> Result:
        """Once it is over. As on a server, a bot that gives no legal move resigns."""
        seats = range(self.match.game.seats)
        outcome = self.match.outcome or Outcome.from_scores([s != self.match.turn for s in seats])
        reason: Reason = "rules"
        if self.fault:
            reason = "timeout" if self.fault.kind == "timeout" else "resign"
        return {"winner": outcome.winner, "ranks": list(outcome.ranks), "reason": reason}

    @property
    def winner(self) -> int | None:
        """Which of the two bots won."""
        seat = self.result["winner"]
        return None if seat is None else seat ^ self.first

    def state(self, milliseconds: int) -> State:
        """While it goes on, with that long for each move."""
        rules, position = self.match.game, self.match.position
        last: Move | None = None
        if self._before:
            seat, move = self.moves[-1]
            diff = dict(rules.diff(self._before.position, position))
            last = {"seat": seat, "move": move, "diff": diff}
        return {
            "id": self._id,
            "kind": kind_of(rules),
            "options": lines.options(rules),
            "rulesVersion": rules.rules_version,
            "players": self._players(),
            "timeControl": None,
            "rated": False,
            "private": True,
            "league": None,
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

    def record(self) -> GameRecord:
        rules = self.match.game
        return {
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

    def _players(self) -> list[User]:
        bots = self.first, 1 - self.first
        return [{"id": f"bot{bot + 1}", "username": self.names[bot], "guest": True} for bot in bots]
