"""A league as clients see it: never its seed or its secret."""

from collections import Counter
from collections.abc import Callable
from typing import cast

from hexzones.protocol import times
from hexzones.protocol.messages import leagues as messages
from hexzones.protocol.messages.basic import TimeControl
from hexzones.protocol.messages.games import Result
from hexzones.service.settings import Settings
from hexzones_league import marks
from hexzones_league.league import League
from hexzones_league.pairing import Moment, deadlines
from hexzones_league.schedule import game_count
from hexzones_league.standings import medals, standings
from hexzones_league.store import Played


class Views:
    def __init__(self, settings: Settings, moment: Callable[[], Moment]) -> None:
        self._moment = moment
        self._bot_port = settings.gateway_port if "gateway" in settings.services else None

    def summary(self, league: League) -> messages.ListedLeague:
        return {
            "id": league.id,
            "version": league.version,
            "number": league.number,
            "kind": league.kind,
            "name": league.name,
            "status": league.status,
            "creator": league.creator,
            "rounds": league.rounds,
            "clock": cast(TimeControl, league.clock),
            "options": league.options,
            "openings": league.openings,
            "awaySeconds": league.away_seconds,
            "createdAt": times.iso(league.created_at),
            "entrants": len(league.entrants),
            "total": game_count(len(league.entrants), league.rounds),
            "finished": sum(map(league.marks.count, marks.POINTS)),
            "botPort": self._bot_port,
        }

    def league(self, league: League) -> messages.League:
        games = zip(league.schedule, league.marks, strict=True)
        scored = ((game.seats, marks.POINTS[m]) for game, m in games if m in marks.POINTS)
        table, moment = standings(len(league.entrants), scored), self._moment()
        won = medals(table, {i for i, entrant in enumerate(league.entrants) if entrant.withdrawn})
        pending = Counter(entrant for _, seats in league.pending() for entrant in seats)
        awaited = pending.keys() - league.playing
        due = {i: times.iso(at) for i, at in deadlines(league, moment.open_since).items()}
        playing = {
            entrant: game.id
            for game in league.pairings
            for entrant in league.schedule[game.index].seats
            if game.started_at is not None
        }
        unplayed = league.unplayed_losses()
        rows: list[messages.Standing] = []
        for row in table:
            entrant = league.entrants[row.entrant]
            is_online = moment.is_online(entrant.user["id"])
            rows.append(
                {
                    "user": entrant.user,
                    "rank": row.rank,
                    "played": row.wins + row.draws + row.losses,
                    "wins": row.wins,
                    "draws": row.draws,
                    "losses": row.losses,
                    "points": row.points,
                    "headToHead": row.head_to_head,
                    "sonnebornBerger": row.sonneborn_berger,
                    "online": is_online,
                    "ready": entrant.ready,
                    "available": entrant.ready and is_online,
                    "withdrawn": entrant.withdrawn,
                    "game": playing.get(row.entrant),
                    "removed": entrant.removed,
                    "pending": pending[row.entrant],
                    "forfeitAt": due.get(row.entrant) if row.entrant in awaited else None,
                    "medal": won.get(row.entrant),
                    "crashes": entrant.faults.get("crash", 0),
                    "illegalMoves": entrant.faults.get("illegal", 0),
                    "timeouts": entrant.faults.get("timeout", 0),
                    "forfeits": entrant.faults.get("forfeit", 0) + unplayed[row.entrant],
                }
            )
        return {**self.summary(league), "standings": rows}


def game(league: League, index: int, played: Played | None) -> messages.LeagueGame:
    """`played` is the game's document in `league_games`, if it has one."""
    mark = league.marks[index]
    view: messages.LeagueGame = {
        "id": league.planned_id(index),
        "number": index + 1,
        "round": league.schedule[index].round,
        "players": [entrant.user for entrant in league.seated(index)],
        "status": "pending",
        "result": None,
        "points": None,
        "forfeit": False,
        "startedAt": None,
    }
    if mark in marks.POINTS:
        view |= {"status": "over", "points": list(marks.POINTS[mark])}
        if played is None:
            return view | {"forfeit": True, "result": _unplayed(*marks.POINTS[mark])}
        started_at = times.iso(played["startedAt"])
        return view | {"id": played["game"], "result": played["result"], "startedAt": started_at}
    for pairing in league.pairings:
        if pairing.index == index:
            view["id"] = pairing.id
            if pairing.started_at is not None:
                view |= {"status": "running", "startedAt": times.iso(pairing.started_at)}
    return view


def _unplayed(first: float, second: float) -> Result:
    winner = None if first == second else int(second > first)
    ranks = [1 + (second > first), 1 + (first > second)]
    return {"winner": winner, "ranks": ranks, "reason": "abandoned"}
