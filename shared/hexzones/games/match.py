"""A game in progress: the one place that ties a seed to the steps that draw on it."""

from dataclasses import dataclass
from typing import Any

from hexzones.games.chance import chance
from hexzones.games.interface import Game, IllegalMove, Outcome


@dataclass(frozen=True, slots=True)
class Match:
    """An immutable game so far.

    >>> match = Match.start(new_game("othello"), seed="any text").play("F5")
    >>> match.ply, match.last_move, match.turn
    (1, 'f5', 1)
    """

    game: Game[Any, Any]
    seed: str
    position: Any
    ply: int = 0
    last_move: str | None = None

    @classmethod
    def start(cls, game: Game[Any, Any], seed: str) -> "Match":
        return cls(game, seed, game.start(chance(seed, "start")))

    @property
    def turn(self) -> int | None:
        return self.game.turn(self.position)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.position)

    def play(self, text: str) -> "Match":
        """The match after a move, or a `MoveError`."""
        if self.turn is None:
            raise IllegalMove("The game is over.")
        move = self.game.parse_move(text)
        self.game.check(self.position, move)
        position = self.game.apply(self.position, move, chance(self.seed, self.ply))
        return Match(self.game, self.seed, position, self.ply + 1, move)

    def drop(self, seat: int) -> "Match | None":
        """The match going on without a seat, or None if it cannot."""
        position = self.game.drop(self.position, seat, chance(self.seed, f"drop {seat}"))
        if position is None:
            return None
        return Match(self.game, self.seed, position, self.ply, self.last_move)
