"""What a result does to its players' ratings: openskill's Plackett-Luce model. Pure."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_START, _SCALE = 1500, 40
_PROVISIONAL_GAMES = 10


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """`mu` on the scale that chess players know."""
        return round(_START + _SCALE * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.games < _PROVISIONAL_GAMES


def counts(game: Mapping[str, Any]) -> bool:
    """Whether a finished game says anything about its players."""
    result = game["result"]
    undecided = result["reason"] == "abandoned" and len(set(result["ranks"])) == 1
    has_guest = any(player["guest"] for player in game["players"])
    return game["rated"] and not (has_guest or undecided or result["reason"] == "aborted")


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return [
        Skill(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(skills, rated, strict=True)
    ]
