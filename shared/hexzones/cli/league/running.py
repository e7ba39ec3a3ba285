"""`hexzones league run`, step by step."""

import asyncio
import json
import os
import shlex
import signal
import sys
from contextlib import AsyncExitStack, closing, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from pydantic import ValidationError

from hexzones.cli.league import printing
from hexzones.cli.league.calling import sign_in
from hexzones.cli.league.marks_sheet import marks_sheet
from hexzones.cli.league.own_server import check_installed, own_server
from hexzones.cli.league.progress import progress_bar, show_progress
from hexzones.client import Client
from hexzones.games import BadOptions, UnknownGame, new_game
from hexzones.marking.arena import ArenaHall
from hexzones.marking.entering import enter
from hexzones.marking.field import Student, build_field, gather_field
from hexzones.marking.hall import Hall
from hexzones.marking.results import Login, Results, Run, replace_file
from hexzones.marking.sandbox import Limits, Sandbox
from hexzones.marking.submissions import find_submissions
from hexzones.protocol import limits
from hexzones.protocol.league_requests import CreateLeague
from hexzones.protocol.messages.leagues import League, LeagueFormat
from hexzones.records.replayed import printable
from hexzones.service.errors import StartError

_FLAGS = {"awaySeconds": "away", "sandbox": "memory or --no-sandbox"}
"""Those that are not named as their terms are."""
_ENTRANTS: dict[LeagueFormat, int] = {
    "round_robin": limits.LEAGUE_ENTRANTS,
    "swiss": limits.SWISS_ENTRANTS,
    "knockout": limits.KNOCKOUT_ENTRANTS,
    "arena": limits.ARENA_ENTRANTS,
}


@dataclass(frozen=True)
class LeagueRun:
    terms: dict[str, Any]
    memory: int | None
    """None without a sandbox."""
    jobs: int | None
    url: str | None
    account: str | None
    password: str
    as_json: bool

    async def run(self, folder: Path, out: Path) -> None:
        self._check_terms()
        if not self.url:
            check_installed()
        if not folder.exists():
            raise StartError(f"There is no folder {folder}.")
        if folder == out or folder in out.parent.parents:
            raise StartError("--out must be a folder of its own, apart from the submissions.")
        _stop_on_signals()
        with closing(Results(out)) as results:
            with redirect_stdout(sys.stderr if self.as_json else sys.stdout):
                league, run = await self._play(folder, results)
            replace_file(results.standings, marks_sheet(league, run.entries))
        if self.as_json:
            print(json.dumps(league))
            return
        printing.print_table(league)
        print(f"Marks: {results.standings}\nGames: {results.records}\nLogs:  {results.logs}")
        if not self.url:
            print(
                f"To see the page again: hexzones serve --data {shlex.quote(str(results.server))}"
            )

    async def _play(self, folder: Path, results: Results) -> tuple[League, Run]:
        sandbox = Sandbox(Limits(self.memory), [folder, results.path]) if self.memory else None
        submissions = find_submissions(folder, results.unpacked, results.path)
        self._check_size(len(submissions), folder)
        students, jobs = gather_field(submissions, results, sandbox), self._jobs()
        if run := results.earlier_run():
            self._take_up(run, students, results)
        async with AsyncExitStack() as stack:
            url = page = self.url or ""
            if not url:
                url, page = await stack.enter_async_context(own_server(results.server))
            if run:
                organiser = await Client(url, run.organiser.id, run.organiser.token).connect(15)
            else:
                organiser = await sign_in(url, self.account, self.password)
            stack.push_async_callback(organiser.close)
            run = run or await self._begin(organiser, students, jobs, results)
            clients = await enter(organiser, url, run, results, stack)
            page = f"{printing.page_url(page)}/league/{run.league}"
            secret = urlencode({"secret": run.secret})
            print(f"Page: {page}\nOrganiser's link: {page}#{secret}", flush=True)
            async with show_progress(organiser, run.league):
                hall = ArenaHall if self._format == "arena" else Hall
                return await hall(organiser, clients, students, run, results).play(jobs), run

    async def _begin(
        self, organiser: Client, students: list[Student], jobs: int, results: Results
    ) -> Run:
        print(f"Building {len(students)} submissions.", flush=True)
        with progress_bar() as bar:
            built = bar.add_task("", total=len(students))

            def tell(student: Student) -> None:
                bar.advance(built)
                if student.entry.forfeit:
                    why = student.trouble.partition("\n")[0]
                    print(printable(f"{student.entry.name} forfeits. {why}"), flush=True)

            await build_field(students, jobs, tell)
        league = await organiser.call("league.create", **self.terms, manual=self._format != "arena")
        run = Run(
            terms=self._fixed(),
            entries=[student.entry for student in students],
            organiser=Login(id=organiser.id, token=organiser.token),
            league=league["id"],
            secret=league["secret"],
        )
        results.save(run)
        return run

    def _take_up(self, run: Run, students: list[Student], results: Results) -> None:
        """One table must not mix games under different terms, or of different bots."""
        anew = "To start anew, choose another --out."
        fixed = self._fixed()
        for term in ("format", *fixed):
            if run.terms.get(term) != fixed.get(term):
                flag = _FLAGS.get(term, term)
                raise StartError(f"{results.path} holds a league with another --{flag}. {anew}")
        then = {(entry.name, entry.digest) for entry in run.entries}
        now = {(student.entry.name, student.entry.digest) for student in students}
        if changed := sorted({name for name, _ in then ^ now}):
            names = ", ".join(changed[:5]) + (" and others" if changed[5:] else "")
            raise StartError(f"Changed since the league in {results.path} began: {names}. {anew}")
        for student, entry in zip(students, run.entries, strict=True):
            student.entry = entry

    @property
    def _format(self) -> LeagueFormat:
        format: LeagueFormat = self.terms.get("format", "round_robin")
        return format

    def _fixed(self) -> dict[str, Any]:
        return self.terms | {"sandbox": self.memory, "url": self.url}

    def _check_terms(self) -> None:
        """Before the minutes that building takes."""
        try:
            CreateLeague.model_validate({k: v for k, v in self.terms.items() if v is not None})
            seats = new_game(self.terms["kind"], self.terms["options"]).seats
        except ValidationError as error:
            fault = error.errors()[0]
            term, why = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ")
            raise StartError(f"Bad --{_FLAGS.get(term, term)}: {why.rstrip('.')}.") from None
        except (UnknownGame, BadOptions) as error:
            raise StartError(str(error)) from None
        if seats != 2 and self._format != "arena":
            raise StartError(f"A league is for games of two, not {seats}; try --format arena.")

    def _check_size(self, entrants: int, folder: Path) -> None:
        most = _ENTRANTS[self._format]
        if not 2 <= entrants <= most:
            raise StartError(
                f"A league takes 2 to {most} submissions, and {folder} holds {entrants}."
            )
        games = entrants * (entrants - 1) // 2 * self.terms["rounds"]
        if self._format == "round_robin" and games > limits.LEAGUE_GAMES:
            raise StartError(
                f"That would be {games} games, and a league has at most {limits.LEAGUE_GAMES}; "
                "choose fewer --rounds, or --format swiss."
            )

    def _jobs(self) -> int:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        if self.jobs and self.jobs > cores:
            print(f"--jobs is lowered to {cores}, so that each game has a core to think on.")
        return min(self.jobs or cores, cores)


def _stop_on_signals() -> None:
    """As Ctrl-C does. Under `nohup` a closed terminal stops nothing."""
    main = asyncio.current_task()
    if sys.platform != "win32" and main:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:
                with suppress(RuntimeError):  # Not on the main thread.
                    asyncio.get_running_loop().add_signal_handler(number, main.cancel)
