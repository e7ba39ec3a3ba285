"""A game in progress: the one place that ties a seed to the steps that draw on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hexzones.games.chance import chance
from hexzones.games.interface import Game, IllegalMove, Outcome, Played
from hexzones.games.optional import movers_of, name_of


class KnownMove(NamedTuple):
    """A move as far as one viewer knows it."""

    move: str
    name: str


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
    played: Played[Any] | None = field(default=None, compare=False, repr=False)
    """The last move, with its seat and the position before it."""

    @classmethod
    def start(cls, game: Game[Any, Any], seed: str) -> "Match":
        return cls(game, seed, game.start(chance(seed, "start")))

    @property
    def turn(self) -> int | None:
        return self.game.turn(self.position)

    @property
    def movers(self) -> Sequence[int]:
        return movers_of(self.game, self.position)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.position)

    def view(self, viewer: int | None) -> Any:
        """The position as a seat, or with None a watcher, knows it. A mover has the turn in it."""
        game, position = self.game, self.position
        if game.is_simultaneous and viewer is not None and viewer in self.movers:
            position = game.for_mover(position, viewer)
        return game.observe(position, viewer) if game.has_secrets else position

    def recall(self, played: Played[Any], viewer: int | None) -> str:
        """What a viewer knows by now of one of this match's moves."""
        game = self.game
        return game.observe_move(played, viewer, self.position) if game.has_secrets else played.move

    def known(self, played: Played[Any], viewer: int | None) -> KnownMove:
        """As `recall`, with a name. That is made from the viewer's view, so it tells no more."""
        game, move = self.game, self.recall(played, viewer)
        if move != played.move:
            return KnownMove(move, move)
        view = game.observe(played.before, viewer) if game.has_secrets else played.before
        return KnownMove(move, name_of(game, view, move))

    def is_public(self, played: Played[Any]) -> bool:
        viewers = None, *range(self.game.seats)
        return all(self.recall(played, viewer) == played.move for viewer in viewers)

    def play(self, text: str, seat: int | None = None) -> "Match":
        """The match after a move, or a `MoveError`. `seat` picks one of several movers."""
        game, position, turn = self.game, self.position, self.turn
        if turn is None:
            raise IllegalMove("The game is over.")
        if seat is not None and seat != turn:
            if seat not in self.movers:
                raise IllegalMove(f"It is not the turn of seat {seat}.")
            position, turn = game.for_mover(position, seat), seat
        move = game.parse_move(text)
        # A refusal is shown to the mover, so it is made from what they know.
        game.check(game.observe(position, turn) if game.has_secrets else position, move)
        after = game.apply(position, move, chance(self.seed, self.ply))
        return Match(game, self.seed, after, self.ply + 1, move, Played(position, turn, move))

    def drop(self, seat: int) -> "Match | None":
        """The match going on without a seat, or None if it cannot."""
        position = self.game.drop(self.position, seat, chance(self.seed, f"drop {seat}"))
        if position is None:
            return None
        return Match(self.game, self.seed, position, self.ply, self.last_move, self.played)
