"""What a running league does next: pairs who is ready, forfeits who is gone, and ends. Pure."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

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
    league = _pair(_forfeit_withdrawn(league), moment)
    league = _forfeit_absent(_note_absences(league, moment), moment)
    if league.pairings or marks.PENDING in league.marks:
        return league
    return league.changed(status="finished")


def available(league: League, is_online: Callable[[str], bool]) -> set[int]:
    """The entrants who could be paired now."""
    return {i for i, e in enumerate(league.entrants) if e.ready and is_online(e.user["id"])}


def _pair(league: League, moment: Moment) -> League:
    free, new = available(league, moment.is_online), []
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
    there = {
        place
        for place, entrant in enumerate(league.entrants)
        if (entrant.ready or place in playing) and moment.is_online(entrant.user["id"])
    }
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
    deadline = moment.now - timedelta(seconds=league.away_seconds)
    absent = {
        place
        for place, entrant in enumerate(league.entrants)
        if entrant.away_since and max(entrant.away_since, moment.open_since) <= deadline
    }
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
