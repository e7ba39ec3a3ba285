"""Whose turn it is in a user's games, and Web Push."""

from typing import Literal

from typing_extensions import TypeAliasType, TypedDict

from hexzones.protocol.messages.games import ListedGame


class GameTurn(ListedGame):
    seq: int
    """Of the game's newest event. An Update with a higher one is newer."""
    movers: list[int]
    yourTurn: bool
    timeLeft: int | None
    """Milliseconds: the caller's on their turn, else the least of a mover's. Null with no clock."""


class GameTurns(TypedDict):
    games: list[GameTurn]


PushKind = TypeAliasType("PushKind", Literal["turn", "challenge", "time", "league"])


class PushSubscription(TypedDict):
    endpoint: str
    kinds: list[PushKind]


class PushState(TypedDict):
    key: str | None
    """The server's public VAPID key, in base64url. Null if it sends no notifications."""
    subscriptions: list[PushSubscription]
