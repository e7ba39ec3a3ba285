"""What a result does to its players' ratings: openskill's Plackett-Luce model. Pure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from openskill.models import PlackettLuce

from hexzones.protocol.messages.games import PastGame

_MODEL = PlackettLuce()
_START, _SCALE = 1500, 40
_PROVISIONAL_GAMES = 10
_GAMES_WITH_ONE = 5
"""Of those games, the most that may be against the same opponent."""


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    opponents: tuple[str, ...] = ()
    """One for each game that has counted towards ending `provisional`."""

    @property
    def rating(self) -> int:
        """`mu` on the scale that chess players know."""
        return round(_START + _SCALE * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return len(self.opponents) < _PROVISIONAL_GAMES

    def having_met(self, opponents: Iterable[str]) -> Self:
        """After one game against these."""
        newest = min(opponents, key=self.opponents.count)
        if self.provisional and self.opponents.count(newest) < _GAMES_WITH_ONE:
            return self._replace(opponents=(*self.opponents, newest))
        return self


def counts(game: PastGame) -> bool:
    """Whether a finished game says anything about its players.

    Anybody can organise a league and play in it, so an organiser's decision says nothing.
    """
    result = game["result"]
    if result.get("detail") in ("organiser", "removed"):
        return False
    undecided = result["reason"] == "abandoned" and len(set(result["ranks"])) == 1
    has_guest = any(player["guest"] for player in game["players"])
    is_played = game["allMoved"] and not undecided and result["reason"] != "aborted"
    return game["rated"] and is_played and not has_guest


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return [
        old._replace(mu=new.mu, sigma=new.sigma, games=old.games + 1)
        for old, (new,) in zip(skills, rated, strict=True)
    ]
