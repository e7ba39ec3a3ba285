"""What one viewer knows of a game. Pure. Whatever a client is sent is made through it."""

from typing import Any, NamedTuple

from hexzones.games import Played
from hexzones.games.match import KnownMove
from hexzones.games.optional import name_of
from hexzones.protocol.errors import Forbidden
from hexzones.protocol.messages.games import View
from hexzones_worker import referee
from hexzones_worker.progress import Progress


class Viewer(NamedTuple):
    seat: int | None
    """None for a watcher."""
    sees_all: bool | None = None
    """None: from the moment that the game is over."""

    def position(self, game: Progress) -> Any:
        match = game.match
        is_whole = self._sees_all(game) if match.game.has_secrets else len(game.movers) < 2
        return match.position if is_whole else match.view(self.seat)

    def move(self, played: Played[Any], game: Progress) -> KnownMove:
        """An earlier move, as it is known once the game has come this far."""
        rules = game.match.game
        if not rules.has_secrets or self._sees_all(game):
            return KnownMove(played.move, name_of(rules, played.before, played.move))
        return game.match.known(played, self.seat)

    def text(self, played: Played[Any], game: Progress) -> str:
        """As `move`, without the cost of naming it."""
        return played.move if self._sees_all(game) else game.match.recall(played, self.seat)

    def turn(self, game: Progress) -> int | None:
        return self.seat if self.seat in game.movers else game.turn

    @property
    def view(self) -> View:
        return "all" if self.sees_all else "watcher" if self.seat is None else self.seat

    def _sees_all(self, game: Progress) -> bool:
        return game.result is not None if self.sees_all is None else self.sees_all


def of_history(game: Progress, seat: int | None, view: View | None) -> Viewer:
    """The view that the holder of `seat` asks for, if they may have it. It stays the same."""
    if isinstance(view, int):
        referee.check_seat(view, len(game.away_since), field="view")
    if view is None:
        return Viewer(seat, sees_all=game.result is not None)
    if game.match.game.has_secrets and not game.result and view not in (seat, "watcher"):
        raise Forbidden("Until the game is over you can have only your own view, or a watcher's.")
    return Viewer(view if isinstance(view, int) else None, sees_all=view == "all")
