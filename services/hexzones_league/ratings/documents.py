"""What is stored of ratings."""

from collections.abc import Sequence
from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict


class StoredSkill(TypedDict):
    user: str
    mu: float
    sigma: float
    games: int
    opponents: NotRequired[Sequence[str]]


class RatedGame(TypedDict):
    _id: str
    v: int
    kind: str
    at: datetime
    steps: list[str]
    """For each player: the user, the kind, and which of their games this is."""
    players: list[StoredSkill]
    """Their skills after the game."""


class Point(TypedDict):
    at: datetime
    rating: int
    game: str


class StoredRating(StoredSkill):
    _id: str
    v: int
    kind: str
    provisional: bool
    history: list[Point]
