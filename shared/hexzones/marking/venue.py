"""Where a class's games are played: it keeps their records, and each student's log."""

import asyncio
import json
from abc import ABC, abstractmethod
from contextlib import suppress
from math import inf

from hexzones.bot.faults import Interrupted
from hexzones.bot.online import Finished, play_game
from hexzones.client import Client, Follower
from hexzones.client.scoreboard import league_games
from hexzones.marking.contestant import Contestant
from hexzones.marking.field import Student
from hexzones.marking.results import Results, Run, replace_file
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError
from hexzones.protocol.messages.leagues import League, LeagueGame
from hexzones.service.errors import StartError

_LEAVING_SECONDS = 10


class Venue(ABC):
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
        for client in (organiser, *clients):
            client.patience = inf

    async def play(self, jobs: int) -> League:
        """Returns the finished League."""
        try:
            while (league := await self._state())["status"] != "finished":
                await self._play_some(league, jobs)
            await self._complete_records()
            return league
        finally:
            with suppress(CallError, TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await self._leave()
            await asyncio.gather(*(s.bot.close() for s in self._students if s.bot))

    @abstractmethod
    async def _play_some(self, league: League, jobs: int) -> None:
        """Returns when the league needs another look."""

    @abstractmethod
    async def _leave(self) -> None:
        """Leaves the league so that a later run can go on with it."""

    async def _state(self) -> League:
        league = await self._organiser.call(uris.league(self._run.league, "state"))
        if league["status"] == "waiting":
            raise StartError("The league has been reset. Run this again to play it anew.")
        return league

    async def _play_seat(self, place: int, game: Follower, title: str) -> None:
        finished = await play_game(game, self._bot(place))
        student, cause = self._students[place], self._cause(place, finished)
        if cause:
            student.entry.causes[game.id] = cause
            self._results.save(self._run)
        opponents = (self._students[self._places[user["id"]]] for user in finished.opponents)
        verdict = "called off" if finished.result["reason"] == "aborted" else finished.verdict
        student.log.write(
            f"{title}, in seat {finished.seat} against "
            f"{' and '.join(other.entry.name for other in opponents)}: {verdict}"
            + (f" ({cause})." if cause else "."),
            str(finished.fault or ""),
        )

    def _cause(self, place: int, finished: Finished) -> str:
        is_duel = len(finished.opponents) == 1
        if is_duel and finished.result["winner"] in (finished.seat, None):
            return ""
        if is_duel and finished.result["reason"] == "timeout":
            return "timeout"
        if isinstance(finished.fault, Interrupted):
            return "timeout"
        return self._bot(place).cause_of(finished.fault) if finished.fault else ""

    async def _complete_records(self) -> None:
        """In the schedule's order, with any that a stop kept from being written."""
        kept = self._results.recorded()
        played = [game for game in await self._games() if not game["forfeit"]]
        for game in played:
            if game["id"] not in kept:
                client = self._clients[self._seats(game)[0]]
                record = await client.call(uris.game(game["id"], "record"))
                kept[game["id"]] = f"{json.dumps(record)}\n".encode()
        replace_file(self._results.records, b"".join(kept[game["id"]] for game in played))
        counted = {game["id"] for game in played}
        for entry in self._run.entries:
            entry.causes = {game: why for game, why in entry.causes.items() if game in counted}

    async def _games(self) -> list[LeagueGame]:
        return [game async for game in league_games(self._organiser, self._run.league)]

    def _seats(self, game: LeagueGame) -> list[int]:
        return [self._places[user["id"]] for user in game["players"]]

    def _bot(self, place: int) -> Contestant:
        student = self._students[place]
        if student.bot is None:
            raise StartError(f"{student.entry.name} can no longer be run. {student.trouble}")
        return student.bot
