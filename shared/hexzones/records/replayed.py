"""What comes of replaying a record."""

from dataclasses import dataclass

from hexzones.games import Match, Outcome

_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """A record is someone else's text. This spells out whatever could act on a terminal."""
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)


class BadRecord(ValueError):
    """A record that cannot be read, or that the rules contradict. Its text says where and why."""

    def __str__(self) -> str:
        return printable(super().__str__())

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

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(map(printable, self.players)))
