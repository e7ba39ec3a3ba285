"""Nudges an entrant who is offline while a league waits for them.

On a slow clock a game starts without its players, and then its worker tells them.
"""

from datetime import timedelta

from cachetools import LRUCache

from hexzones.protocol import times
from hexzones.protocol.messages.internal import Nudge
from hexzones.service.host import Host
from hexzones.service.nudges import Nudges
from hexzones.service.presence import Presence
from hexzones_league.league import League

_REMEMBERED = 50_000


class Summons:
    def __init__(self, host: Host, presence: Presence) -> None:
        self._presence, self._nudges = presence, Nudges(host)
        self._seen: LRUCache[tuple[str, str], bool] = LRUCache(_REMEMBERED)

    def review(self, league: League) -> None:
        absences = {
            place: (entrant.user["id"], _cause(league, place))
            for place, entrant in enumerate(league.entrants)
            if entrant.away_since and self._presence.is_offline(entrant.user["id"])
        }
        new = {place: key for place, key in absences.items() if key not in self._seen}
        if new and not league.paused_at:
            self._seen.update(dict.fromkeys(new.values(), True))
            for place in new.keys() & awaited(league):
                self._nudges.send(_nudge(league, *new[place]))


def awaited(league: League) -> set[int]:
    """An arena waits for nobody, and calls only those who have missed its start."""
    places = {i for i, entrant in enumerate(league.entrants) if not entrant.withdrawn}
    if league.format != "arena":
        return places & {place for _, seats in league.pending() for place in seats}
    entrants = league.entrants
    return {i for i in places - league.playing if not (entrants[i].resting or entrants[i].past)}


def _cause(league: League, place: int) -> str:
    """A round robin has no rounds that start together, so each absence from it is a cause."""
    since, run = league.entrants[place].away_since, f"{league.id} {league.started_in}"
    if league.format == "round_robin" and since:
        return f"{run} {times.iso(since)}"
    return f"{run} {0 if league.format == 'arena' else league.round}"


def _nudge(league: League, user: str, cause: str) -> Nudge:
    name, wait = league.name or f"League {league.number}", timedelta(seconds=league.away_seconds)
    title = f"Round {league.round} has started"
    if not league.terms.has_rounds:
        title = "The arena has started" if league.format == "arena" else "Your next game is due"
    if league.ends_at:
        wait = league.ends_at - times.now()
    return {
        "user": user,
        "cause": cause,
        "kinds": ["league"],
        "title": title,
        "body": f"{name} is waiting for you.",
        "path": f"/league/{league.id}",
        "seconds": round(wait.total_seconds()),
    }
