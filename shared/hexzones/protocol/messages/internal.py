"""What services tell each other. It may change in any release, and is not in the schema."""

from typing_extensions import TypedDict

from hexzones.protocol.messages.basic import Paged, Time
from hexzones.protocol.messages.games import ListedGame, Result
from hexzones.protocol.messages.rooms import Room


class Ended(TypedDict):
    """The answer of `game.<id>.end`."""

    result: Result


class LiveGames(Paged):
    games: list[ListedGame]


class ComputersWanted(TypedDict):
    id: str
    """The game."""
    computers: list[str]


class ComputerGames(TypedDict):
    games: list[ComputersWanted]


class Premove(TypedDict):
    move: str
    at: Time


class UpcomingRoom(Room):
    """A Room, and what is settled so far of its next game."""

    premove: Premove | None
    rematchBy: list[str]
