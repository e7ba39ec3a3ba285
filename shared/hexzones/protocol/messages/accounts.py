"""Users and their ratings."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Time
from hexzones.protocol.users import User


class Credentials(TypedDict):
    token: str
    """The ticket to join with, under the user's id."""
    user: User


class Me(User):
    admin: bool
    """Whether they may moderate the server, and run any league."""
    passwordless: NotRequired[Literal[True]]
    """An account that signs in only through the provider."""


class Rating(TypedDict):
    rating: int
    games: int
    provisional: bool


class UserRating(Rating):
    user: User


class Leaderboard(TypedDict):
    ratings: list[UserRating]


class RatedKinds(TypedDict):
    kinds: list[str]


class RatingPoint(TypedDict):
    at: Time
    rating: int
    game: str


class KindRating(Rating):
    kind: str
    before: int | None
    """The rating before the first game of `history`, if that was the first of all."""
    history: list[RatingPoint]


class UserRatings(TypedDict):
    user: User
    ratings: list[KindRating]
