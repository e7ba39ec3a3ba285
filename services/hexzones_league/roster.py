"""The people whom an organiser expects, each with a personal code. Pure."""

from typing import NamedTuple


class Listed(NamedTuple):
    """A row of a roster, as the organiser gave it."""

    name: str
    id: str | None = None
    seed: int | None = None
