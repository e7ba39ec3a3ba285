"""One run, from the server's start to the audit."""

import asyncio
import math
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from signal import SIGKILL

from pymongo.asynchronous.collection import AsyncCollection

from bench.chaos.audit import audit
from bench.chaos.crowd import Crowd
from bench.chaos.deployment import Deployment
from bench.chaos.faults import FULL_DISK, Fault, Layout
from bench.chaos.injection import Injector
from bench.chaos.layouts import deploy
from bench.chaos.league import TERMS
from bench.chaos.report import Report, Strike
from hexzones.service.store import collection
from hexzones_worker.documents import Event

_RECOVERY_SECONDS = 120
_FINISH_SECONDS = 240
_PAUSE_SECONDS = 0.3
_HEAD_START_SECONDS = 0.02


async def run(
    folder: Path,
    faults: Sequence[Fault],
    rng: random.Random,
    *,
    games: int,
    at_once: int,
    on_strike: Callable[[Strike], None] = lambda _: None,
    layout: Layout = Layout.DEFAULT,
    seconds: float = math.inf,
) -> Report:
    """Plays at least `games` games, and goes on starting new ones while there are faults left.

    After `seconds` of faults, it leaves the rest out.
    """
    report = Report(layout)
    async with deploy(folder, layout, small_disks=FULL_DISK in faults) as deployment:
        crowd = Crowd(deployment.url, random.Random(rng.random()))
        with suppress(TimeoutError):  # What is unfinished by then counts as stuck.
            async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as tables:
                clock = asyncio.get_running_loop().time
                for _ in range(at_once):
                    tables.create_task(crowd.keep_playing())
                for format in TERMS:
                    tables.create_task(crowd.keep_holding_leagues(format))
                async with crowd.guests(1) as (asker,):
                    injector = Injector(deployment, partial(crowd.served, asker), rng)
                    last_call = clock() + seconds
                    for fault in takewhile(lambda _: clock() < last_call, faults):
                        report.stalled_at = fault
                        deadline.reschedule(clock() + _RECOVERY_SECONDS)
                        await deployment.until_whole()
                        await crowd.until_running(at_once * 3 // 4)
                        await asyncio.sleep(rng.uniform(0, _PAUSE_SECONDS))
                        report.strikes.append(await _strike(fault, injector, crowd, rng))
                        on_strike(report.strikes[-1])
                report.stalled_at = None
                deadline.reschedule(clock() + _FINISH_SECONDS)
                crowd.finish(games)
        report.leagues = {league.id: league.is_right for league in crowd.leagues}
        report.survivors = [
            each.format for each in crowd.leagues if each.was_struck and each.is_right
        ]
        await _audit_all(deployment, crowd, report)
    return report


async def _strike(fault: Fault, injector: Injector, crowd: Crowd, rng: random.Random) -> Strike:
    """Every game sends a move just before the fault."""
    if fault in (Fault("league", SIGKILL), Fault("services", SIGKILL)):
        for league in await crowd.leagues_under_way():
            league.was_struck = True
    inject = await injector.prepare(fault)
    timed_so_far = {game: len(game.overcharges) for game in crowd.running}
    for game in crowd.running:
        game.hurry()
    await asyncio.sleep(rng.uniform(0, _HEAD_START_SECONDS))
    in_flight = sum(game.in_flight for game in crowd.running)
    seconds = await inject()
    charged = [each for game, old in timed_so_far.items() for each in game.overcharges[old:]]
    return Strike(fault, in_flight, seconds, max([0, *charged]))


async def _audit_all(deployment: Deployment, crowd: Crowd, report: Report) -> None:
    """Reads the database itself, not a worker's memory of it."""
    database = deployment.open_database()
    stored: AsyncCollection[Event] = collection(database, "events")
    try:
        for game in crowd.games:
            game_id = game.evidence.game
            events = stored.find({"_id": {"$regex": f"^{game_id}:"}}).sort("_id")
            report.verdicts[game_id] = audit(game.evidence, await events.to_list())
            report.overcharges += game.overcharges
    finally:
        await database.client.close()
