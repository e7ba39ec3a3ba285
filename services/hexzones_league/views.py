"""A league as clients see it: never its seed or its secret, and codes only in its roster."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Literal, cast

from cachetools import LRUCache

from hexzones.protocol import times
from hexzones.protocol.messages import leagues as messages
from hexzones.protocol.messages.basic import TimeControl
from hexzones.protocol.messages.games import Result
from hexzones.service.settings import Settings
from hexzones_league.documents import Played
from hexzones_league.formats.base import Standing, medals
from hexzones_league.formats.fixtures import Fixture, Outcome
from hexzones_league.formats.knockout import Knockout, Match
from hexzones_league.formats.round_robin import game_count
from hexzones_league.league import League
from hexzones_league.pairing import Moment, deadlines

_TABLES_KEPT = 32


class Views:
    def __init__(self, settings: Settings, moment: Callable[[], Moment]) -> None:
        self._moment = moment
        self._bot_port = settings.gateway_port if "gateway" in settings.services else None
        self._tables: LRUCache[str, _Table] = LRUCache(_TABLES_KEPT)

    def summary(self, league: League) -> messages.ListedLeague:
        total = league.total
        if league.format == "round_robin":
            total = game_count(len(league.entrants), league.rounds)
        return {
            "id": league.id,
            "version": league.version,
            "number": league.number,
            "kind": league.kind,
            "name": league.name,
            "status": league.status,
            "creator": league.creator,
            "format": league.format,
            "rounds": league.rounds,
            "minutes": league.minutes,
            "seats": league.seats,
            "clock": cast(TimeControl, league.clock),
            "options": league.options,
            "openings": league.openings,
            "awaySeconds": league.away_seconds,
            "maxEntrants": league.terms.max_entrants,
            "extraGames": league.terms.extra_games,
            "rated": league.rated,
            "manual": league.manual,
            "autoRounds": league.auto_rounds,
            "createdAt": times.iso(league.created_at),
            "startsAt": _time(league.starts_at),
            "endsAt": _time(league.ends_at),
            "round": league.round,
            "totalRounds": league.total_rounds,
            "paused": league.paused_at is not None,
            "joinable": league.is_joinable and len(league.entrants) < league.terms.max_entrants,
            "roster": len(league.roster),
            "closed": league.closed,
            "entrants": len(league.entrants),
            "total": total,
            "finished": league.over,
            "botPort": self._bot_port,
        }

    def league(self, league: League, only: str | None = None) -> messages.League:
        """With `only`, just that user's row, and no bracket."""
        table = self._tables.get(league.id)
        if table is None or table.league is not league:
            table = self._tables[league.id] = _Table(league, table)
        rows, moment = table.rows, self._moment()
        if only is not None:
            rows = [row for row in rows if league.entrants[row.entrant].user["id"] == only]
        due = deadlines(league, moment.open_since)
        return {
            **self.summary(league),
            "standings": [table.row(row, moment, due.get(row.entrant)) for row in rows],
            "waitingFor": _waiting_for(league),
            "tieBreaks": [
                {"name": each.name, "title": each.title, "short": each.short, "about": each.about}
                for each in table.tie_breaks
            ],
            "bracket": [] if only else [_match(league, match) for match in table.bracket],
            "notes": league.notes,
            "deleted": league.deleted,
        }


class _Table:
    """What follows from one version of a league, worked out once for all who ask."""

    def __init__(self, league: League, earlier: "_Table | None") -> None:
        self.league, rules = league, league.rules
        self.tie_breaks = rules.tie_breaks
        self.rows: list[Standing] = (
            earlier.rows if earlier and _scores_alike(earlier.league, league) else rules.standings()
        )
        self.bracket: list[Match] = []
        self._eliminated: set[int] = set()
        if isinstance(rules, Knockout) and league.drawn:
            self.bracket, self._eliminated = rules.bracket, rules.eliminated
        through = {each.winner for each in self.bracket} if league.status == "finished" else set()
        self._medals = medals(self.rows, league.withdrawn, through)
        pending = [seats for _, seats in league.pending()]
        self._pending = Counter(entrant for seats in pending for entrant in seats)
        self._awaited = self._pending.keys() - league.playing
        self._games = {
            entrant: game.id
            for game in league.pairings
            for entrant in league.fixtures[game.index].seats
            if game.started_at is not None
        }
        paired = [league.fixtures[game.index].seats for game in league.pairings]
        drawn = pending + paired if league.terms.has_rounds else paired
        self._seated = {entrant: seats for seats in drawn for entrant in seats}
        self._unplayed = Counter(
            entrant
            for _, seats, outcome in league.fixtures.values()
            if outcome and outcome.kind == "forfeit"
            for entrant, points in zip(seats, outcome.points, strict=True)
            if points == 0
        )
        self._byes: defaultdict[int, list[messages.Bye]] = defaultdict(list)
        cards = rules.cards if league.format == "swiss" else [league.byes]
        for number, seats, outcome in (fixture for card in cards for fixture in card):
            if outcome and outcome.kind != "played" and outcome.kind != "forfeit":
                bye = messages.Bye(round=number, kind=outcome.kind, points=outcome.points[0])
                self._byes[seats[0]].append(bye)

    def row(self, row: Standing, moment: Moment, due: datetime | None) -> messages.Standing:
        place, entrants = row.entrant, self.league.entrants
        entrant = entrants[place]
        is_online = moment.is_online(entrant.user["id"])
        named = dict(zip((each.name for each in self.tie_breaks), row.tie_breaks, strict=True))
        return {
            "user": entrant.user,
            "seed": place + 1,
            "rank": row.rank,
            "played": row.tally.games,
            "wins": row.tally.wins,
            "draws": row.tally.draws,
            "losses": row.tally.losses,
            "points": float(row.tally.points),
            "tieBreaks": list(row.tie_breaks),
            "headToHead": named.get("headToHead", 0.0),
            "sonnebornBerger": named.get("sonnebornBerger", 0.0),
            "online": is_online,
            "ready": entrant.ready,
            "available": entrant.ready and is_online,
            "resting": entrant.resting,
            "withdrawn": entrant.withdrawn,
            "removed": entrant.removed,
            "eliminated": place in self._eliminated,
            "game": self._games.get(place),
            "opponents": [
                entrants[e].user["id"] for e in self._seated.get(place, ()) if e != place
            ],
            "pending": self._pending[place],
            "byes": self._byes[place],
            "forfeitAt": _time(due) if place in self._awaited else None,
            "medal": self._medals.get(place),
            "crashes": entrant.faults.get("crash", 0),
            "illegalMoves": entrant.faults.get("illegal", 0),
            "timeouts": entrant.faults.get("timeout", 0),
            "forfeits": entrant.faults.get("forfeit", 0) + self._unplayed[place],
        }


def game(
    league: League, index: int, fixture: Fixture, played: Played | None
) -> messages.LeagueGame:
    """`played` is the game's document in `league_games`, if it has one."""
    view: messages.LeagueGame = {
        "id": league.planned_id(index),
        "number": index + 1,
        "round": fixture.round,
        "players": [league.entrants[entrant].user for entrant in fixture.seats],
        "status": "pending",
        "result": None,
        "points": None,
        "forfeit": False,
        "startedAt": None,
        "corrected": index in league.corrected,
    }
    if outcome := fixture.outcome:
        view |= {"status": "over", "points": list(outcome.points)}
        if played is None:
            view |= {"forfeit": True, "result": _result(outcome)}
        else:
            started_at = times.iso(played["startedAt"])
            view |= {"id": played["game"], "result": played["result"], "startedAt": started_at}
        if view["corrected"]:
            view["result"] = {**_result(outcome), "detail": "organiser"}
    elif pairing := league.pairing_at(index):
        view["id"] = pairing.id
        if pairing.started_at is not None:
            view |= {"status": "running", "startedAt": times.iso(pairing.started_at)}
    return view


def roster(league: League) -> messages.Roster:
    """For the organiser alone."""
    users = {entrant.code: entrant.user["id"] for entrant in league.entrants}
    rows: list[messages.RosterRow] = [
        {"name": r.name, "id": r.id, "seed": r.seed, "code": r.code, "user": users.get(r.code)}
        for r in league.roster
    ]
    return {"rows": rows, "closed": league.closed}


def _scores_alike(one: League, other: League) -> bool:
    """Most versions differ only in who is ready, and a round robin's table is slow to work out."""
    is_same_field = len(one.entrants) == len(other.entrants)
    return is_same_field and one.fixtures is other.fixtures and one.byes is other.byes


def _waiting_for(
    league: League,
) -> Literal["organiser", "time", "pairing", "games", "entrants"] | None:
    if league.status != "running":
        return None if league.status == "finished" else "time" if league.starts_at else "organiser"
    if league.paused_at:
        return "organiser"
    if league.over < league.total:
        return "games"
    if league.format == "arena":
        return "entrants"
    return "pairing" if league.may_pair(league.round + 1) else "organiser"


def _match(league: League, match: Match) -> messages.Match:
    def user(entrant: int | None) -> str | None:
        return None if entrant is None else league.entrants[entrant].user["id"]

    return {
        "round": match.round,
        "players": list(map(user, match.sides)),
        "points": list(match.points),
        "games": sum(game.outcome is not None for game in match.games),
        "winner": user(match.winner),
        "decidedBy": match.decided_by,
    }


def _result(outcome: Outcome) -> Result:
    """Of a game that was not decided on its board."""
    is_drawn = outcome.kind == "played" and outcome.winner is None
    reason: Literal["agreement", "abandoned"] = "agreement" if is_drawn else "abandoned"
    return {"winner": outcome.winner, "ranks": outcome.ranks, "reason": reason}


def _time(moment: datetime | None) -> str | None:
    return None if moment is None else times.iso(moment)
