"""What the parts of the conformance suite share: its error, and a position as a client gets it."""

import json
from typing import Any

from hexzones.games.interface import Game

PARTS = ("turn", "legal", "scores", "cells", "info", "out", "dump")


class ConformanceError(AssertionError):
    """A broken promise, with the seed and moves that lead to it."""


def require(kept: object, promise: str) -> None:
    if not kept:
        raise ConformanceError(promise)


def shown(game: Game[Any, Any], position: Any, parts: tuple[str, ...] = PARTS) -> dict[str, Any]:
    """All that can be seen of a position, as a client would get it."""
    return {part: sent(getattr(game, part)(position), part) for part in parts}


def sent(value: Any, name: str) -> Any:
    def exact(digits: str) -> int:
        require(abs(int(digits)) <= 2**53, f"{name} must hold no integer beyond 2**53")
        return int(digits)

    try:
        return json.loads(json.dumps(value, allow_nan=False), parse_int=exact)
    except (TypeError, ValueError) as error:
        raise ConformanceError(f"{name} must be JSON: {error}") from error
