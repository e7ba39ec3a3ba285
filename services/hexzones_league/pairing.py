"""What a running league does next: pairs who is ready, forfeits who is gone, and ends. Pure."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from hexzones.games.clock import TimeControl
from hexzones_league import marks
from hexzones_league.league import League, Pairing


class Moment(NamedTuple):
    now: datetime
    is_online: Callable[[str], bool]
    open_since: datetime
    """Since when entrants have been able to reach the league. No absence counts from before."""


def advance(league: League, moment: Moment) -> League:
    if league.status != "running":
        return league
    league = _forfeit_withdrawn(league)
    if not league.manual:
        league = _pair(league, moment)
    league = _forfeit_absent(_note_absences(league, moment), moment)
    if league.pairings or marks.PENDING in league.marks:
        return league
    return league.changed(status="finished")


def usual_wait(clock: Mapping[str, float], brief: float) -> float:
    """The seconds that a league waits for an entrant: on a slow clock, as long as for a move."""
    control = TimeControl.from_seconds(clock)
    return max(brief, (control.initial + control.increment) / 1000) if control.slow else brief


def deadlines(league: League, open_since: datetime) -> dict[int, datetime]:
    """From when each entrant who is away can forfeit games."""
    wait = timedelta(seconds=league.away_seconds)
    return {
        place: max(entrant.away_since, open_since) + wait
        for place, entrant in enumerate(league.entrants)
        if entrant.away_since
    }


def _in_reach(league: League, moment: Moment) -> set[int]:
    """On a slow clock nobody is expected to stay online: a game waits for them to look in."""
    is_slow = league.is_slow
    return {i for i, e in enumerate(league.entrants) if is_slow or moment.is_online(e.user["id"])}


def _pair(league: League, moment: Moment) -> League:
    free, new = {i for i in _in_reach(league, moment) if league.entrants[i].ready}, []
    paired: set[int] = set()
    for index, seats in league.pending():
        if len(free) < 2:
            break
        if free.issuperset(seats):
            free.difference_update(seats)
            paired.update(seats)
            new.append(Pairing(id=league.planned_id(index), index=index))
    entrants = [e.changed(ready=False) if i in paired else e for i, e in enumerate(league.entrants)]
    league = league.marked({game.index: marks.RUNNING for game in new})
    return league.changed(entrants=entrants, pairings=[*league.pairings, *new])


def _note_absences(league: League, moment: Moment) -> League:
    playing = league.playing
    there = {i for i in _in_reach(league, moment) if league.entrants[i].ready or i in playing}
    entrants = [
        entrant.changed(away_since=None if place in there else entrant.away_since or moment.now)
        for place, entrant in enumerate(league.entrants)
    ]
    return league.changed(entrants=entrants)


def _forfeit_withdrawn(league: League) -> League:
    gone = {place for place, entrant in enumerate(league.entrants) if entrant.withdrawn}
    if not gone:
        return league
    return league.marked(
        {i: _lost_by(gone, seats) for i, seats in league.pending() if not gone.isdisjoint(seats)}
    )


def _forfeit_absent(league: League, moment: Moment) -> League:
    """A game is forfeited only once it holds someone up, so that a late return saves the most."""
    absent = {i for i, at in deadlines(league, moment.open_since).items() if at <= moment.now}
    if not absent:
        return league
    pending = list(league.pending())
    busy = league.playing.union(*(seats for _, seats in pending if absent.isdisjoint(seats)))
    return league.marked(
        {
            index: _lost_by(absent, seats)
            for index, seats in pending
            if (not busy if absent.issuperset(seats) else busy.isdisjoint(seats))
        }
    )


def _lost_by(losers: set[int], seats: tuple[int, int]) -> str:
    if losers.issuperset(seats):
        return marks.VOID
    return marks.FORFEITED[1 if seats[0] in losers else 0]
