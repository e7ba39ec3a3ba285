"""Compares what players sent and saw with what is stored. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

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
    """In any answer, event or state."""
    result: Result | None = None


class Verdict(NamedTuple):
    stored: int
    lost: list[Move]
    """Seen, and not stored at that ply."""
    doubled: list[Move]
    """Stored at a ply that nobody sent it for, as a repeat that was applied again would be."""
    stuck: bool
    """Not played to its end, or stored with another result than its players saw."""


def audit(evidence: Evidence, events: Sequence[Event]) -> Verdict:
    """`events` are the game's stored ones, in order."""
    played = [event for event in events if event["type"] == "move"]
    stored = {Move(ply, event["seat"], event["move"]) for ply, event in enumerate(played, 1)}
    results = [event["result"] for event in events if "result" in event]
    ended = results == [evidence.result] and results[0]["reason"] == "rules"
    lost, doubled = evidence.seen - stored, stored - evidence.sent
    return Verdict(len(stored), sorted(lost), sorted(doubled), not ended)
