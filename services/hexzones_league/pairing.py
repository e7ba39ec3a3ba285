"""What a league does next: starts, pairs who is ready, forfeits who is gone, and ends. Pure."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from hexzones.protocol.errors import Invalid
from hexzones_league import control, results
from hexzones_league.formats.arena import Arena
from hexzones_league.formats.base import Draw, Format
from hexzones_league.formats.fixtures import DOUBLE_FORFEIT, REST, Fixture, Outcome
from hexzones_league.league import League, Pairing

_GATHERING = timedelta(seconds=2)
"""How long an arena lets free entrants gather, so that it has some to choose from."""
_PATIENCE, _SLOW_PATIENCE = timedelta(seconds=15), timedelta(hours=1)
"""How long it looks for other opponents than those of the last game."""


class Moment(NamedTuple):
    now: datetime
    is_online: Callable[[str], bool]
    open_since: datetime
    """Since when entrants have been able to reach the league. No absence counts from before."""


class DueRound(NamedTuple):
    """A Swiss round, which is too slow to pair in `advance`."""

    seed: str
    rules: Format
    free: list[int]
    resting: list[int]


def advance(league: League, moment: Moment) -> League:
    if league.starts_at and league.starts_at <= moment.now:
        league = _start_on_time(league, moment.now)
    while league.status == "running" and (following := _step(league, moment)) is not league:
        league = following
    return league


def due_round(league: League, moment: Moment) -> DueRound | None:
    """Those who let the wait run out are left out until they return, if two others are there."""
    if league.format != "swiss" or league.status != "running" or league.over < league.total:
        return None
    if not league.may_pair(league.round + 1):
        return None
    stayed = [(i, entrant) for i, entrant in enumerate(league.entrants) if not entrant.withdrawn]
    willing, absent = [i for i, entrant in stayed if not entrant.resting], _absent(league, moment)
    there = [entrant for entrant in willing if entrant not in absent]
    resting = [i for i, entrant in stayed if entrant.resting]
    return DueRound(league.seed, league.rules, there if len(there) > 1 else willing, resting)


def with_round(league: League, due: DueRound, draw: Draw) -> League:
    """Who joined or asked to rest while it was being paired does so from the next round on."""
    number = league.round + 1
    if league.status != "running" or league.seed != due.seed or not league.may_pair(number):
        return league
    if league.rules.fixtures != due.rules.fixtures:
        return league
    rests = [Fixture(number, (entrant,), REST) for entrant in due.resting]
    for entrant in due.resting:
        league = league.with_entrant(entrant, resting=False)
    return results.with_draw(league, Draw([*draw.fixtures, *rests], draw.notes))


def deadlines(league: League, open_since: datetime) -> dict[int, datetime]:
    """From when each entrant who is away can forfeit games."""
    if league.paused_at:
        return {}
    wait, since = timedelta(seconds=league.away_seconds), league.resumed_at or open_since
    return {
        place: max(entrant.away_since, open_since, since) + wait
        for place, entrant in enumerate(league.entrants)
        if entrant.away_since
    }


def _start_on_time(league: League, now: datetime) -> League:
    try:
        return control.started(league, now)
    except Invalid:
        note = "There were fewer than two entrants at the start time, so the organiser starts it."
        return league.changed(starts_at=None).with_note(note)


def _step(league: League, moment: Moment) -> League:
    """A forfeit can decide a match, which brings new games: `advance` repeats this until then."""
    in_reach = _in_reach(league, moment)
    if league.format == "arena":
        league = _draw_arena(league, in_reach, moment)
    elif league.format == "knockout" or (league.format == "round_robin" and not league.drawn):
        fixtures = league.rules.pair(range(len(league.entrants))).fixtures
        allowed = [f for f in fixtures if league.may_pair(f.round)]
        league = results.with_draw(league, Draw(allowed))
    league = _forfeit_withdrawn(league)
    if not league.manual and not league.paused_at:
        league = _pair(league, in_reach)
    league = _forfeit_absent(_note_absences(league, in_reach, moment.now), moment)
    return league if league.over < league.total else _finish_if_done(league)


def _finish_if_done(league: League) -> League:
    if not league.rules.finished:
        if league.format != "swiss" or len(league.entrants) - len(league.withdrawn) > 1:
            return league
        league = league.with_note("The league ended early, with fewer than two entrants left.")
    return league.changed(status="finished", paused_at=None)


def _in_reach(league: League, moment: Moment) -> set[int]:
    """On a slow clock nobody is expected to stay online: a game waits for them to look in."""
    is_slow = league.is_slow
    return {i for i, e in enumerate(league.entrants) if is_slow or moment.is_online(e.user["id"])}


def _absent(league: League, moment: Moment) -> set[int]:
    return {i for i, at in deadlines(league, moment.open_since).items() if at <= moment.now}


def _draw_arena(league: League, in_reach: set[int], moment: Moment) -> League:
    """Nobody waits for better opponents unless some can be expected."""
    now, entrants = moment.now, league.entrants
    if league.paused_at:
        return league
    if league.time_is_up or (league.ends_at and league.ends_at <= now):
        return league.changed(time_is_up=True)
    active = {i for i in in_reach if not (entrants[i].resting or entrants[i].withdrawn)}
    waiting = {i: entrants[i].free_since or now for i in sorted(active) if entrants[i].ready}
    league = league.changed(
        entrants=[
            e if e.free_since is waiting.get(i) else e.changed(free_since=waiting.get(i))
            for i, e in enumerate(entrants)
        ]
    )
    expected = active - waiting.keys() - _absent(league, moment)
    if len(waiting) < league.seats or (expected and now < min(waiting.values()) + _GATHERING):
        return league
    patience = _SLOW_PATIENCE if league.is_slow else _PATIENCE
    impatient = {i for i, since in waiting.items() if since + patience <= now}
    rules, free = league.rules, sorted(waiting, key=waiting.__getitem__)
    assert isinstance(rules, Arena)
    draw = replace(rules, impatient=impatient).pair(free)
    if not draw.fixtures and not expected:
        draw = replace(rules, impatient=waiting).pair(free)
    return results.with_draw(league, draw)


def _pair(league: League, in_reach: set[int]) -> League:
    free, new = {i for i in in_reach if league.entrants[i].ready}, []
    paired: set[int] = set()
    for index, seats in league.pending():
        if len(free) < 2:
            break
        if free.issuperset(seats):
            free.difference_update(seats)
            paired.update(seats)
            new.append(Pairing(id=league.planned_id(index), index=index))
    entrants = [e.changed(ready=False) if i in paired else e for i, e in enumerate(league.entrants)]
    return league.changed(entrants=entrants, pairings=[*league.pairings, *new])


def _note_absences(league: League, in_reach: set[int], now: datetime) -> League:
    """Between rounds nobody is waited for, so an absence begins only with a game to play."""
    playing, entrants = league.playing, list(league.entrants)
    there = {i for i in in_reach if entrants[i].ready or i in playing}
    awaited = set(range(len(entrants)))
    if league.terms.has_rounds:
        awaited = {entrant for _, seats in league.pending() for entrant in seats}
    for place, entrant in enumerate(entrants):
        if entrant.away_since and place in there:
            entrants[place] = entrant.changed(away_since=None)
        elif not entrant.away_since and place not in there and place in awaited:
            entrants[place] = entrant.changed(away_since=now)
    return league.changed(entrants=entrants)


def _forfeit_withdrawn(league: League) -> League:
    if not (gone := league.withdrawn):
        return league
    lost = {i: _lost_by(gone, seats) for i, seats in league.pending() if not gone.isdisjoint(seats)}
    return results.decided(league, lost)


def _forfeit_absent(league: League, moment: Moment) -> League:
    """A game is forfeited only once it holds someone up, so that a late return saves the most."""
    if not (absent := _absent(league, moment)):
        return league
    pending = list(league.pending())
    busy = league.playing.union(*(seats for _, seats in pending if absent.isdisjoint(seats)))
    lost = {
        index: _lost_by(absent, seats)
        for index, seats in pending
        if (not busy if absent.issuperset(seats) else busy.isdisjoint(seats))
    }
    return results.decided(league, lost)


def _lost_by(losers: set[int], seats: tuple[int, ...]) -> Outcome:
    if losers.issuperset(seats):
        return DOUBLE_FORFEIT
    return Outcome.won_by(1 if seats[0] in losers else 0, played=False)
