"""Plays a league's games a few at a time, and keeps their records."""

import asyncio
import json
from collections import defaultdict
from contextlib import closing, suppress
from math import inf

from hexzones.bot.online import Finished, play_game
from hexzones.client import Client
from hexzones.games import new_game
from hexzones.marking.contestant import Contestant
from hexzones.marking.field import Student, together
from hexzones.marking.results import Results, Run, replace_file
from hexzones.marking.rota import Pair, Rota
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError
from hexzones.protocol.messages.leagues import League, LeagueGame
from hexzones.service.errors import StartError

_LEAVING_SECONDS = 10


class Hall:
    def __init__(
        self,
        organiser: Client,
        clients: list[Client],
        students: list[Student],
        run: Run,
        results: Results,
    ) -> None:
        self._organiser, self._clients, self._students = organiser, clients, students
        self._run, self._results = run, results
        self._places = {client.id: place for place, client in enumerate(clients)}
        self._pairing: set[asyncio.Task[LeagueGame]] = set()
        for client in (organiser, *clients):
            client.patience = inf

    async def play(self, jobs: int) -> League:
        """Returns the finished League. If it is stopped, the games under way are put back."""
        try:
            while True:
                league = await self._organiser.call(uris.league(self._run.league, "state"))
                games = await _list_games(self._organiser, self._run.league)
                if league["status"] == "finished":
                    await self._complete_records(games)
                    return league
                if league["status"] == "waiting":
                    raise StartError("The league has been reset. Run this again to play it anew.")
                await self._play_all(league, [g for g in games if g["status"] != "over"], jobs)
        finally:
            with suppress(CallError, TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await asyncio.gather(*self._pairing, return_exceptions=True)
                    await self._organiser.call(uris.league(self._run.league, "unpair"))
            await asyncio.gather(*(s.bot.close() for s in self._students if s.bot))

    async def _play_all(self, league: League, games: list[LeagueGame], jobs: int) -> None:
        by_pair: dict[Pair, list[LeagueGame]] = defaultdict(list)
        for game in games:
            by_pair[_unordered(self._seats(game))].append(game)
        rota, changed = Rota(by_pair), asyncio.Event()

        async def table() -> None:
            while not rota.is_done:
                if (pair := rota.take()) is None:
                    changed.clear()
                    await changed.wait()
                    continue
                for game in by_pair[_unordered(pair)]:
                    await self._play_one(league, game)
                stopping = rota.release({place: self._bot(place).pause() for place in pair})
                changed.set()
                await asyncio.gather(*(self._bot(place).close() for place in stopping))
                rota.free(stopping)
                changed.set()

        await together(table() for _ in range(jobs))

    async def _play_one(self, league: League, game: LeagueGame) -> None:
        """A game that is aborted is played again."""
        rules, seats = new_game(league["kind"], league["options"]), self._seats(game)
        while True:
            for seat, place in enumerate(seats):
                await self._bot(place).take_seat(rules, seat)
            game = await self._pair(game["number"])
            if game["status"] != "running":
                break
            await together(self._play_seat(place, game) for place in seats)
            record = await self._clients[seats[0]].call(uris.game(game["id"], "record"))
            if record["result"] and record["result"]["reason"] != "aborted":
                self._results.add_record(record)
                break

    async def _pair(self, number: int) -> LeagueGame:
        """A stop waits for this call, or its game could start after the others were put back."""
        call = self._organiser.call(uris.league(self._run.league, "pair"), game=number)
        self._pairing.add(pairing := asyncio.create_task(call))
        pairing.add_done_callback(self._pairing.discard)
        return await asyncio.shield(pairing)

    async def _play_seat(self, place: int, game: LeagueGame) -> None:
        with closing(await self._clients[place].follow(game["id"])) as follower:
            finished = await play_game(follower, self._bot(place))
        student, cause = self._students[place], self._cause(place, finished)
        if cause:
            student.entry.causes[game["id"]] = cause
            self._results.save(self._run)
        opponent = self._students[self._seats(game)[1 - finished.seat]].entry.name
        verdict = {finished.seat: "won", None: "drew"}.get(finished.result["winner"], "lost")
        if finished.result["reason"] == "aborted":
            verdict = "called off"
        student.log.write(
            f"Game {game['number']}, in seat {finished.seat} against {opponent}: {verdict}"
            + (f" ({cause})." if cause else "."),
            str(finished.fault or ""),
        )

    def _cause(self, place: int, finished: Finished) -> str:
        if finished.result["winner"] in (finished.seat, None):
            return ""
        if finished.result["reason"] == "timeout":
            return "timeout"
        return self._bot(place).cause_of(finished.fault) if finished.fault else ""

    async def _complete_records(self, games: list[LeagueGame]) -> None:
        """In the schedule's order, with any that a stop kept from being written."""
        kept = self._results.recorded()
        played = [game for game in games if not game["forfeit"]]
        for game in played:
            if game["id"] not in kept:
                client = self._clients[self._seats(game)[0]]
                record = await client.call(uris.game(game["id"], "record"))
                kept[game["id"]] = f"{json.dumps(record)}\n".encode()
        replace_file(self._results.records, b"".join(kept[game["id"]] for game in played))
        counted = {game["id"] for game in played}
        for entry in self._run.entries:
            entry.causes = {game: why for game, why in entry.causes.items() if game in counted}

    def _seats(self, game: LeagueGame) -> Pair:
        first, second = (self._places[user["id"]] for user in game["players"])
        return first, second

    def _bot(self, place: int) -> Contestant:
        student = self._students[place]
        if student.bot is None:
            raise StartError(f"{student.entry.name} can no longer be run. {student.trouble}")
        return student.bot


async def _list_games(client: Client, league_id: str) -> list[LeagueGame]:
    page = await client.call(uris.league(league_id, "games"))
    games = page["games"]
    while page["next"] is not None:
        page = await client.call(uris.league(league_id, "games"), after=page["next"])
        games += page["games"]
    return games


def _unordered(pair: Pair) -> Pair:
    return min(pair), max(pair)
