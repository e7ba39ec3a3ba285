"""Leagues with no server. A user's id is the number of their joining."""

from datetime import timedelta

from hexzones.protocol import times
from hexzones_league import control, entering, results
from hexzones_league.formats.fixtures import Outcome
from hexzones_league.league import League
from hexzones_league.pairing import Moment, advance, due_round, with_round
from hexzones_league.terms import usual_wait

START = times.now()


def user(number, name=None):
    return {"id": str(number), "username": name or f"Bot {number}", "guest": True}


def league_of(entrants, rounds=2, per_move=30, **terms):
    league = League(
        _id="",
        number=1,
        kind="othello",
        name="",
        rounds=rounds,
        clock={"perMove": per_move},
        options={},
        openings=0,
        away_seconds=usual_wait({"perMove": per_move}, 120),
        creator=None,
        request="",
        secret="",
        **terms,
    )
    for number in range(entrants):
        league = entering.joined(league, user(number))
    return league


def at(seconds, offline=(), open_since=0):
    now, since = (START + timedelta(seconds=s) for s in (seconds, open_since))
    return Moment(now, lambda user: int(user) not in offline, since)


def moved_on(league, moment):
    """As the service does it, with a Swiss round paired on the spot."""
    league = advance(league, moment)
    while due := due_round(league, moment):
        league = advance(with_round(league, due, due.rules.pair(due.free)), moment)
    return league


def begun(league, offline=()):
    return moved_on(control.started(league, START), at(0, offline))


def result(winner=0, reason="rules", ranks=None):
    outcome = Outcome.ranked(ranks) if ranks else Outcome.won_by(winner)
    return {"winner": outcome.winner, "ranks": outcome.ranks, "reason": reason}


def finish_games(league, winner_of=lambda seats: 0):
    """Ends each running game, and has its entrants ask for the next."""
    for game in league.pairings:
        seats = league.fixtures[game.index].seats
        league = results.with_game_over(league, game.id, result(winner_of(seats)))
        for place in seats:
            league = entering.ready(league, league.entrants[place].user["id"])
    return league


def running(league):
    return [league.fixtures[game.index].seats for game in league.pairings]
