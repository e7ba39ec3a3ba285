"""What a search process is asked."""

from typing import Any, Literal, NotRequired, TypedDict

from hexzones.protocol.messages.basic import Options


class Job(TypedDict):
    question: Literal["move", "draw"]
    kind: str
    options: Options
    rulesVersion: int
    position: Any
    level: str
    seat: int
    seconds: NotRequired[float]
    """Set by the pool, once it knows how many others wait."""
    longest: NotRequired[float]
    """Likewise: the seconds after which an engine that overruns is stopped."""
