"""One league's lists and results, sent to everyone here who is signed in to it."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import aclosing, contextmanager, suppress
from time import monotonic

from hexzones.client import Link
from hexzones.client.scoreboard import League, follow_league, league_games
from hexzones.protocol import uris
from hexzones.protocol.errors import NotFound
from hexzones.protocol.messages.leagues import LeagueGame, Standing
from hexzones.service.host import Host
from hexzones_gateway.coordinator.boards import notation, winner_turn
from hexzones_gateway.coordinator.events import (
    FinishedGame,
    GameRow,
    Movement,
    PlayerRow,
    Seats,
    event,
)
from hexzones_gateway.coordinator.messages import game_number
from hexzones_gateway.coordinator.transport import Connection

_STATUS = {"waiting": "waiting", "running": "ongoing", "finished": "finished"}
_PAUSE_SECONDS = 1
_REST_FACTOR, _LONGEST_REST_SECONDS = 4, 10
"""After listing the games, it rests this many times as long as that took."""
_BYTES_A_SECOND = 2_000_000
"""The list of games grows long, and must leave a classroom's network free for the moves."""
_ARENA_GAMES = 500
_KEEPING_UP = 8
"""A client with more packets unread is sent no lists until it has caught up."""


async def started_games(link: Link, league: League) -> list[LeagueGame]:
    """Only the latest of an arena, which has no end of them."""
    games, is_arena = [], league["format"] == "arena"
    async for game in league_games(link, league["id"], newestFirst=is_arena):
        if game["status"] != "pending":
            games.append(game)
        if is_arena and len(games) >= _ARENA_GAMES + league["total"] - league["finished"]:
            break
    return games[::-1] if is_arena else games


class Tournament:
    def __init__(self, host: Host, league: League) -> None:
        self._host, self._league = host, league
        self._notation = notation(league["kind"], league["options"])
        self._readers: dict[Connection, dict[str, str]] = {}
        """With the last packet of each event that they were sent."""
        self._viewers: set[Connection] = set()
        self._lists: dict[str, str] = {}
        self._listed: League | None = None
        self._over: set[str] | None = None
        self._due = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_attended(self) -> bool:
        return bool(self._readers or self._viewers)

    @contextmanager
    def attended_by(self, connection: Connection, *, viewer: bool) -> Iterator[None]:
        if not self.is_attended:
            self._task = asyncio.create_task(self._run())
        if viewer:
            self._viewers.add(connection)
        else:
            self._readers[connection] = {}
        self._due.set()
        try:
            yield
        finally:
            self._viewers.discard(connection)
            self._readers.pop(connection, None)
            if self._task is not None and not self.is_attended:
                self._task.cancel()

    async def _run(self) -> None:
        await asyncio.gather(*map(self._host.attempt, (self._follow(), self._broadcast())))

    async def _follow(self) -> None:
        async with aclosing(follow_league(self._host.link, self._league["id"])) as states:
            async for self._league in states:
                self._due.set()

    async def _broadcast(self) -> None:
        while True:
            await self._due.wait()
            self._due.clear()
            began = monotonic()
            if self._listed is not self._league and not await self._host.attempt(self._list()):
                self._due.set()
            rest = min(_REST_FACTOR * (monotonic() - began), _LONGEST_REST_SECONDS)
            size = await self._send_lists()
            await asyncio.sleep(max(_PAUSE_SECONDS, rest, size / _BYTES_A_SECOND))

    async def _send_lists(self) -> int:
        """How many bytes went out."""
        size = 0
        for connection, sent in list(self._readers.items()):
            if connection.backlog > _KEEPING_UP:
                self._due.set()
                continue
            for name, packet in self._lists.items():
                if sent.get(name) != packet:
                    sent[name] = packet
                    size += len(packet)
                    await connection.send(packet)
        return size

    async def _list(self) -> None:
        league, link = self._league, self._host.link
        games = [] if league["status"] == "waiting" else await started_games(link, league)
        players = _players(league)
        rows = [_game(game, players) for game in _among(players, games)]
        self._lists = {
            "players": event("player_list_changed", list(players.values())),
            "games": event("game_list_changed", rows),
            "status": event("tournament_status_changed", {"status": _STATUS[league["status"]]}),
        }
        over = [game for game in games if game["status"] == "over"]
        if self._viewers and self._over is not None:
            # The table again, so that it counts the games that are shown with it.
            players = _players(await link.call(uris.league(league["id"], "state")))
            for game in _among(players, over):
                if game["id"] not in self._over:
                    await self._show(game, players)
                    self._over.add(game["id"])
        self._over, self._listed = {game["id"] for game in over}, league

    async def _show(self, game: LeagueGame, players: Mapping[str, PlayerRow]) -> None:
        log: list[tuple[int, Movement]] = []
        with suppress(NotFound):  # A forfeit was never played.
            after: int | None = 0
            while after is not None:
                page = await self._host.link.call(uris.game(game["id"], "history"), after=after)
                log += [(m["seat"] + 1, self._notation.movements[m["move"]]) for m in page["moves"]]
                after = page["next"]
        shown: FinishedGame = {
            "game_id": game_number(game["id"]),
            "movement_log": log,
            "winner_turn_id": winner_turn(game["result"]),
            **_seats(game, players),
        }
        packet = event("game_finished", shown)
        for viewer in list(self._viewers):
            await viewer.send(packet)


def _players(league: League) -> dict[str, PlayerRow]:
    return {row["user"]["id"]: _player(row) for row in league["standings"]}


def _among(players: Mapping[str, PlayerRow], games: list[LeagueGame]) -> list[LeagueGame]:
    """A reset may have come between reading the table and reading the games."""
    return [game for game in games if all(user["id"] in players for user in game["players"])]


def _player(row: Standing) -> PlayerRow:
    return {
        "id": game_number(row["user"]["id"]),
        "user_name": row["user"]["username"],
        "ranking": row["rank"],
        "wins": row["wins"],
        "loses": row["losses"],
        "draws": row["draws"],
        "available": row["available"],
    }


def _game(game: LeagueGame, players: Mapping[str, PlayerRow]) -> GameRow:
    seats = _seats(game, players)
    return {
        **seats,
        "id": game_number(game["id"]),
        "date_time": game["startedAt"],
        "winner": (None, seats["player_1"], seats["player_2"])[winner_turn(game["result"])],
        "status": "finished" if game["status"] == "over" else "ongoing",
    }


def _seats(game: LeagueGame, players: Mapping[str, PlayerRow]) -> Seats:
    first, second = (players[user["id"]] for user in game["players"])
    return {"player_1": first, "player_2": second}
