"""What each format allows, and what a league gets where its organiser does not say. Pure."""

from collections.abc import Mapping
from typing import NamedTuple

from hexzones.games.clock import TimeControl
from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid
from hexzones.protocol.league_requests import CreateLeague
from hexzones.protocol.messages.leagues import LeagueFormat
from hexzones_league.formats import swiss


class Terms(NamedTuple):
    noun: str
    max_entrants: int
    usual_rounds: int
    max_rounds: int
    usual_minutes: float | None = None
    extra_games: int = 0
    has_rounds: bool = False
    """Each round is paired from the results of the one before."""
    is_open: bool = False
    """Entrants may join late, rest and return."""


TERMS: Mapping[LeagueFormat, Terms] = {
    "round_robin": Terms("league", limits.LEAGUE_ENTRANTS, 2, limits.LEAGUE_ROUNDS),
    "swiss": Terms(
        "Swiss", limits.SWISS_ENTRANTS, 5, limits.SWISS_ROUNDS, has_rounds=True, is_open=True
    ),
    "knockout": Terms(
        "knockout",
        limits.KNOCKOUT_ENTRANTS,
        2,
        limits.KNOCKOUT_GAMES,
        extra_games=limits.KNOCKOUT_EXTRA_GAMES,
        has_rounds=True,
    ),
    "arena": Terms("arena", limits.ARENA_ENTRANTS, 1, 1, usual_minutes=60, is_open=True),
}


def rounds_of(request: CreateLeague) -> int:
    """An arena has no rounds, so it passes over the number that a form or a command sends."""
    is_chosen = "rounds" in request.model_fields_set and request.format != "arena"
    return request.rounds if is_chosen else TERMS[request.format].usual_rounds


def check(request: CreateLeague, seats: int) -> None:
    """Refuses what does not suit the format."""
    terms = TERMS[request.format]
    if request.format == "arena":
        if seats < 2:
            raise Invalid("An arena is for games of two or more.", field="options")
        if request.manual:
            raise Invalid("An arena pairs its entrants by itself.", field="manual")
    elif seats != 2:
        raise Invalid(
            f"A {terms.noun} is for games of two, not {seats}; an arena takes any number.",
            field="options",
        )
    elif request.minutes is not None:
        raise Invalid("Only an arena lasts for 'minutes'.", field="minutes")
    if rounds_of(request) > terms.max_rounds:
        raise Invalid(f"A {terms.noun} takes 'rounds' up to {terms.max_rounds}.", field="rounds")
    if not request.auto_rounds and not terms.has_rounds:
        raise Invalid("Only a Swiss or a knockout has rounds to start.", field="autoRounds")
    if request.rated and request.manual:
        raise Invalid("A rated league starts a game only when its players ask.", field="manual")
    if request.format == "swiss":
        swiss.check_installed()


def usual_wait(clock: Mapping[str, float], brief: float) -> float:
    """The seconds that a league waits for an entrant: on a slow clock, as long as for a move."""
    control = TimeControl.from_seconds(clock)
    return max(brief, (control.initial + control.increment) / 1000) if control.slow else brief
