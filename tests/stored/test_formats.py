import asyncio
import subprocess
from pathlib import Path

import pytest
from bson import json_util

from hexzones.service.errors import StartError
from hexzones.service.formats import FORMAT, MIGRATIONS, migrate, stored_format
from hexzones_league.store import Store
from tests.rig.server import CORE, HEXZONES, Server, environment


def step_to(version, taken):
    async def step(database):
        taken.append(version)
        await database.users.update_many({"v": version - 1}, {"$set": {"v": version}})

    return step


def test_there_is_a_step_from_every_older_format():
    assert sorted(MIGRATIONS) == list(range(1, FORMAT))


async def test_new_data_starts_in_the_newest_format_with_no_step(scratch):
    await migrate(scratch, 3, {})
    assert await stored_format(scratch) == 3


async def test_replicas_that_start_together_bring_old_data_up_step_by_step(scratch):
    await migrate(scratch, 1)
    await scratch.users.insert_one({"v": 1})
    taken = []
    steps = {old: step_to(old + 1, taken) for old in (1, 2)}
    await asyncio.gather(*(migrate(scratch, 3, steps) for _ in range(4)))
    assert list(dict.fromkeys(taken)) == [2, 3]
    assert await stored_format(scratch) == (await scratch.users.find_one())["v"] == 3


async def test_a_step_that_was_cut_short_runs_again(scratch):
    async def die(database):
        raise SystemError

    await migrate(scratch, 1)
    taken = []
    with pytest.raises(SystemError):
        await migrate(scratch, 3, {1: step_to(2, taken), 2: die})
    await migrate(scratch, 3, {1: die, 2: step_to(3, taken)})
    assert taken == [2, 3]


async def test_format_1_leagues_migrate_whole_though_the_step_is_cut_short_or_repeated(scratch):
    """Later builds of format 1 also stored `manual`, and each entrant's `faults`."""
    lines = (Path(__file__).with_name("format-1-league") / "dump.jsonl").read_text().splitlines()
    (old,) = (document for name, document in map(json_util.loads, lines[1:-1]) if name == "leagues")
    entrants = [entrant | {"faults": {"crash": 2}} for entrant in old["entrants"]]
    await migrate(scratch, 1)
    await scratch.leagues.insert_one(old)
    await MIGRATIONS[1](scratch)
    await scratch.leagues.insert_one(old | {"_id": "later", "manual": True, "entrants": entrants})
    await asyncio.gather(migrate(scratch), migrate(scratch))

    first, later = [await Store(scratch).league(each) for each in (old["_id"], "later")]
    assert (first.manual, later.manual, later.entrants[0].faults) == (False, True, {"crash": 2})
    for league in (first, later):
        assert (league.v, league.format, league.total, league.over) == (2, "round_robin", 6, 2)
        assert (len(league.pairings), len(list(league.pending()))) == (1, 3)


async def test_newer_data_is_refused_untouched(scratch, scratch_url, tmp_path):
    await migrate(scratch, FORMAT + 1)
    with pytest.raises(StartError, match="upgrade Hexzones"):
        await migrate(scratch)
    server = Server(tmp_path)
    command = [*HEXZONES, "serve", "--mongo", scratch_url, "--data", server.data]
    variables = environment(HEXZONES_PORT=server.port, **CORE)
    done = await asyncio.to_thread(
        subprocess.run, command, env=variables, capture_output=True, text=True
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode != 0 and f"The data is in format {FORMAT + 1}" in line
    assert await scratch.list_collection_names() == ["meta"]
    assert await stored_format(scratch) == FORMAT + 1
