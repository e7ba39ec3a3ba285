"""What comes of replaying a record."""

from dataclasses import dataclass

from hexzones.games import Match, Outcome


class BadRecord(ValueError):
    """A record that cannot be read, or that the rules contradict. Its text says where and why."""

    @classmethod
    def at_move(cls, number: int, move: str, reason: object) -> "BadRecord":
        return cls(f"Move {number} ({move[:40]}): {reason}")


@dataclass(frozen=True, slots=True)
class Replayed:
    """A game whose every move was legal."""

    match: Match
    players: tuple[str, ...]
    outcome: Outcome | None
    reason: str = "rules"
    note: str | None = None
