"""A bot as a game sees it, whether it is a function of this process or a program."""

from collections.abc import Awaitable, Callable
from typing import Any, Self

from hexzones.bot.position import Bot, Position
from hexzones.bot.thinking import think
from hexzones.games import Game
from hexzones.protocol.messages.games import State


class Player:
    """It plays one game at a time. Leaving `async with` closes it."""

    name = "bot"
    follows_moves = False
    """Whether it has a use for `played`."""

    async def prepare(self) -> None:
        """Builds or loads it ahead of `start`, so that a `BadBot` comes early."""

    async def start(self, kind: str) -> None:
        """Returns once it is ready to play games of this kind, at once if it is, or `BadBot`."""

    async def begin(self, rules: Game[Any, Any], seat: int) -> None:
        """A game starts, or is taken up again. If it cannot play, `move` will say why."""

    def played(self, seat: int, move: str) -> None:
        """Each move of the game in order, its own too. In it, "?" stands for what is hidden."""

    def revealed(self, ply: int, seat: int, move: str) -> None:
        """More is known now of an earlier move. `ply` counts the moves from 1."""

    async def move(
        self, position: Position, state: Callable[[], State], until: Awaitable[object]
    ) -> str:
        """A legal move in canonical form, or a `Fault`. If `until` comes first, it is stopped."""
        raise NotImplementedError

    async def over(self, winner: int | None) -> None:
        """The game has ended."""

    async def close(self) -> None:
        """Leaves nothing running. It can be started again."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class Function(Player):
    """A function that runs on a thread of this process."""

    def __init__(self, bot: Bot, name: str = "bot") -> None:
        self._bot, self.name = bot, name

    async def move(
        self, position: Position, state: Callable[[], State], until: Awaitable[object]
    ) -> str:
        return await think(self._bot, position, until)


def as_player(bot: Bot | Player) -> Player:
    return bot if isinstance(bot, Player) else Function(bot)
