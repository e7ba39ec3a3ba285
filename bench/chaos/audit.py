"""Compares what players sent and saw with what is stored. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexzones.games import HIDDEN
from hexzones.protocol.messages.games import Result
from hexzones_worker.documents import Event


class Move(NamedTuple):
    ply: int
    """Counted from 1."""
    seat: int
    text: str


@dataclass
class Evidence:
    """What the players of one game can tell of it."""

    game: str
    sent: set[Move] = field(default_factory=set)
    seen: set[Move] = field(default_factory=set)
    """In any answer, event or state. A text may be hidden, in whole or in part."""
    result: Result | None = None
    leaks: int = 0
    """How often a player was sent another seat's view."""


class Verdict(NamedTuple):
    stored: int
    lost: list[Move]
    """Seen, and not stored at that ply."""
    doubled: list[Move]
    """Stored but not sent since its seat's last move, as a repeat that was applied again is."""
    stuck: bool
    """Not played to its end, or stored with another result than its players saw."""
    leaks: int


def audit(evidence: Evidence, events: Sequence[Event]) -> Verdict:
    """`events` are the game's stored ones, in order."""
    played = [event for event in events if event["type"] == "move"]
    stored = [Move(ply, event["seat"], event["move"]) for ply, event in enumerate(played, 1)]
    results = [event["result"] for event in events if "result" in event]
    ended = results == [evidence.result] and results[0]["reason"] == "rules"
    lost = [move for move in evidence.seen if not _is_among(move, stored)]
    doubled, last_ply = [], dict[int, int]()
    for move in stored:
        # Where several seats move at once, others' moves can come between sending and storing.
        plies = range(last_ply.get(move.seat, 0) + 1, move.ply + 1)
        if not any(move._replace(ply=ply) in evidence.sent for ply in plies):
            doubled.append(move)
        last_ply[move.seat] = move.ply
    return Verdict(len(stored), sorted(lost), doubled, not ended, evidence.leaks)


def _is_among(seen: Move, stored: Sequence[Move]) -> bool:
    if seen.ply > len(stored) or (move := stored[seen.ply - 1]).seat != seen.seat:
        return False
    shown, hidden, _ = seen.text.partition(HIDDEN)
    return move.text.startswith(shown) if hidden else move.text == shown
