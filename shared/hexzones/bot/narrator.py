"""Tells a bot the moves of its game, as far as its seat knows them."""

from collections.abc import Sequence

from hexzones.bot.player import Player


class Narrator:
    """Each move is told once and in order, and again whenever more of it is revealed."""

    def __init__(self, bot: Player, *, has_secrets: bool) -> None:
        self._bot, self._has_secrets = bot, has_secrets
        self._moves: list[str] = []

    @property
    def told(self) -> int:
        return len(self._moves)

    def tell(self, ply: int, seat: int, move: str) -> None:
        """`ply` counts from 1. A move that comes before its turn is passed over."""
        if ply == self.told + 1:
            self._moves.append(move)
            self._bot.played(seat, move)
        elif 0 < ply <= self.told and self._moves[ply - 1] != move:
            self._moves[ply - 1] = move
            self._bot.revealed(ply, seat, move)

    def tell_all(self, moves: Sequence[tuple[int, str]]) -> None:
        """From the first move on, each with its seat."""
        for index in range(0 if self._has_secrets else self.told, len(moves)):
            self.tell(index + 1, *moves[index])
