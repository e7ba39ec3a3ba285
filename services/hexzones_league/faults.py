"""The ways to lose a game other than by playing it, which a league counts for each entrant."""

from typing import Literal

from hexzones.protocol.messages.games import Result

Fault = Literal["crash", "illegal", "timeout", "forfeit"]


def fault_of_loser(result: Result) -> Fault | None:
    reason, detail = result["reason"], result.get("detail")
    if detail == "crash" or detail == "illegal":
        return detail
    if reason == "timeout":
        return "timeout"
    return "forfeit" if reason == "abandoned" and detail not in ("operator", "organiser") else None
