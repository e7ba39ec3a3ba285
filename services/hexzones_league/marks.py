"""How each game of a league stands, in one character, so that a whole league is one document."""

from collections.abc import Mapping

PENDING, RUNNING = ".", "*"

PLAYED: Mapping[int | None, str] = {0: "1", 1: "2", None: "="}
"""By the seat that won."""
FORFEITED: Mapping[int | None, str] = {0: "a", 1: "b", None: "d"}
"""Decided with no game played, by the seat that won. Only the organiser can award a draw."""
VOID = "x"
"""Not played, and lost by both."""

POINTS: Mapping[str, tuple[float, float]] = {
    VOID: (0, 0),
    **dict.fromkeys((PLAYED[0], FORFEITED[0]), (1, 0)),
    **dict.fromkeys((PLAYED[1], FORFEITED[1]), (0, 1)),
    **dict.fromkeys((PLAYED[None], FORFEITED[None]), (0.5, 0.5)),
}
"""Of each seat, for every mark of a game that is over."""
