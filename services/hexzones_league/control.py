"""What an organiser does to the course of a league. Pure."""

import secrets
from datetime import datetime, timedelta
from uuid import uuid4

from hexzones.protocol.errors import Forbidden, Invalid, NotFound, Paused, Stale, Taken
from hexzones_league.entering import seeded
from hexzones_league.league import Entrant, League, Pairing, Run


def started(league: League, now: datetime) -> League:
    """An arena can start empty, and fill as it goes."""
    if league.status != "waiting":
        return league
    if len(league.entrants) < 2 and league.format != "arena":
        raise Invalid(f"A league needs two entrants to start, and has {len(league.entrants)}.")
    return league.changed(
        status="running",
        started_in=league.version + 1,
        seed=secrets.token_hex(16),
        starts_at=None,
        ends_at=now + timedelta(seconds=round(60 * league.minutes)) if league.minutes else None,
        notes=[],
    )


def reset(league: League, version: int) -> League:
    """`version` is any since the start, so that a late repeat cannot undo the next start."""
    if league.status == "waiting":
        return league
    if not league.started_in <= version <= league.version:
        raise Stale(f"Version {version} is not of this run of the league; fetch its state.")
    stayed = (e for e in league.entrants if not (e.withdrawn or e.is_deleted))
    entrants = [Entrant(user=e.user, code=e.code, rating=e.rating) for e in stayed]
    return seeded(league.changed(entrants=entrants, **dict(Run())))


def paused(league: League, is_paused: bool, now: datetime) -> League:
    if league.status == "waiting" and is_paused:
        raise Invalid("This league has not started, so there is nothing to pause.")
    if league.status != "running":
        return league
    if is_paused:
        return league.changed(paused_at=league.paused_at or now)
    if league.paused_at is None:
        return league
    ends_at = league.ends_at
    if ends_at and not league.time_is_up:
        ends_at += now - league.paused_at
    return league.changed(paused_at=None, resumed_at=now, ends_at=ends_at)


def with_round_called(league: League, number: int) -> League:
    if league.auto_rounds:
        raise Forbidden("This league needs no call to go on to its next round.")
    if league.status == "waiting":
        raise Invalid("This league has not started; start it first.")
    if number <= league.called_round:
        return league
    if number > league.total_rounds or league.status == "finished":
        raise Invalid(f"This league has no round {number}.", field="round")
    if number > league.round + 1 or league.over < league.total:
        raise Invalid(f"Round {number - 1} is not over yet.", field="round")
    _check_not_paused(league)
    return league.changed(called_round=number)


def paired(league: League, index: int) -> League:
    _check_manual(league)
    if index not in league.fixtures:
        raise NotFound("This league has no such game, or has not started.", field="game")
    if not league.is_pending(index):
        return league
    _check_not_paused(league)
    if not league.playing.isdisjoint(league.fixtures[index].seats):
        raise Taken("One of this game's entrants is playing another.", field="game")
    # Not the planned id, which a game that was put back would have used up.
    return league.changed(pairings=[*league.pairings, Pairing(id=str(uuid4()), index=index)])


def unpaired(league: League) -> League:
    _check_manual(league)
    return league.changed(pairings=[])


def deleted(league: League) -> League:
    """Its pairings stay, as the list of the games to stop."""
    return league.changed(deleted=True, status="finished", starts_at=None)


def _check_manual(league: League) -> None:
    if not league.manual:
        raise Forbidden("This league pairs its entrants by itself.")


def _check_not_paused(league: League) -> None:
    if league.paused_at is not None:
        raise Paused("This league is paused; resume it first.")
