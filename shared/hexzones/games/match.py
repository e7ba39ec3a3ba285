"""A game in progress: the one place that ties a seed to the steps that draw on it."""

from collections.abc import Sequence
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
    def movers(self) -> Sequence[int]:
        return self.game.movers(self.position)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.position)

    def view(self, viewer: int | None) -> Any:
        """The position as a seat, or with None a watcher, knows it. A mover has the turn in it."""
        game, position = self.game, self.position
        if viewer is not None and viewer in self.movers:
            position = game.for_mover(position, viewer)
        return game.observe(position, viewer) if game.has_secrets else position

    def play(self, text: str, seat: int | None = None) -> "Match":
        """The match after a move, or a `MoveError`. `seat` picks one of several movers."""
        game, position, turn = self.game, self.position, self.turn
        if turn is None:
            raise IllegalMove("The game is over.")
        if seat is not None and seat != turn:
            if seat not in self.movers:
                raise IllegalMove(f"It is not the turn of seat {seat}.")
            position = game.for_mover(position, seat)
        move = game.parse_move(text)
        # A refusal is shown to the mover, so it is made from what they know.
        game.check(self.view(game.turn(position)) if game.has_secrets else position, move)
        position = game.apply(position, move, chance(self.seed, self.ply))
        return Match(game, self.seed, position, self.ply + 1, move)

    def drop(self, seat: int) -> "Match | None":
        """The match going on without a seat, or None if it cannot."""
        position = self.game.drop(self.position, seat, chance(self.seed, f"drop {seat}"))
        if position is None:
            return None
        return Match(self.game, self.seed, position, self.ply, self.last_move)
