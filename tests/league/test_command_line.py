"""`hexzones league`, and the flags of `hexzones serve` that need no server."""

import asyncio
import csv
import json
import re
import shlex
import subprocess

import pytest

from hexzones.cli.league.classroom import Classroom
from hexzones.cli.league.printing import as_text
from hexzones.cli.options import load_settings
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid
from hexzones.service.errors import StartError
from tests.league.entrants import Club
from tests.rig.players import PASSWORD, new_name
from tests.rig.server import HEXZONES, environment


async def test_an_organiser_goes_from_create_to_the_final_table(players, server):
    def league_command(*arguments, **options):
        return server.run("league", *arguments, "--url", server.url, **options)

    terms = ("--kind", "tictactoe", "--number", "4012", "--rounds", "2", "--clock", "60+1")
    printed = (await league_command("create", *terms)).stdout
    names = ["=1+1", "[bold]Amber", "Green, Jr."]
    entrants = [await players.guest(name) for name in names]
    league = await entrants[0].call("league.find", number=4012)
    assert league["clock"] == {"initial": 60, "increment": 1}
    assert f"{server.url}/league/{league['id']}#secret=" in printed
    assert f"hexzones bot my_bot.py --url {server.url} --league 4012 --name NAME" in printed

    club = Club(players, entrants[0], league, entrants)
    for entrant in entrants:
        await club.call_as(entrant, "join")
    await club.play()
    watch = await asyncio.create_subprocess_exec(
        *HEXZONES, "league", "watch", "4012", "--url", server.url, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert b"is waiting, with 3 entrants" in await watch.stdout.readline()
        refused = await league_command("start", 4012, "--secret", "guess", check=False)
        assert (refused.returncode, refused.stderr) == (
            1,
            "hexzones: The league's secret is wrong.\n",
        )
        await server.run(*shlex.split(re.search("hexzones (league start .*)", printed)[1]))
        watched = (await watch.communicate())[0].decode()
    finally:
        if watch.returncode is None:
            watch.kill()
    league = await club.finished()

    table, as_json, as_csv = await asyncio.gather(
        *(league_command("standings", 4012, *flags) for flags in ([], ["--json"], ["--csv"]))
    )
    assert watched.endswith(table.stdout)
    assert all(text in table.stdout for text in (*names, "finished: 6 of 6 games"))
    assert json.loads(as_json.stdout) == league
    rows = csv.DictReader(as_csv.stdout.splitlines())
    figures = ("points", "headToHead", "sonnebornBerger")
    assert [(row["name"], *(float(row[name]) for name in figures)) for row in rows] == [
        (row["user"]["username"].replace("=", "'="), *map(row.get, figures))
        for row in league["standings"]
    ]


async def test_the_creators_account_runs_its_league_without_the_secret(players, server):
    owner = new_name()
    await players.account(owner)

    def as_owner(password, *arguments):
        command = ["league", *arguments, "--url", server.url, "--user", owner]
        return asyncio.to_thread(
            subprocess.run,
            [*HEXZONES, *map(str, command)],
            env=environment(HEXZONES_PASSWORD=password),
            capture_output=True,
            text=True,
        )

    league = json.loads((await as_owner(PASSWORD, "create", "--kind", "dots", "--json")).stdout)
    assert league["creator"]["username"] == owner
    for entrant in await players.guests(2):
        await entrant.call(uris.league(league["id"], "join"))
    refused, started = await asyncio.gather(
        *(as_owner(password, "start", league["number"]) for password in ("a guess", PASSWORD))
    )
    assert (refused.returncode, "password" in refused.stderr) == (1, True)
    assert "is running: 0 of 2" in started.stdout


@pytest.mark.parametrize("name", ["=A1", "+1", "-x", "@SUM(A1)", "\uff1dA1", "007", "1/2", "1e5"])
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_stay_as_they_are():
    names = ["Amber", "3PO", "a-b", "R2 D2", "机器人"]
    assert list(map(as_text, names)) == names
    assert as_text("a;=A1") == "a;'=A1"


def test_a_classroom_listens_on_the_lan_unless_told_where():
    classroom = Classroom.from_flags(12, 2, "dotsAndBoxes", None)
    assert classroom.kind == "dots"
    assert classroom.adjusted(load_settings()).host == "0.0.0.0"
    assert classroom.adjusted(load_settings(host="127.0.0.1")).host == "127.0.0.1"
    moved = classroom.adjusted(load_settings(port=3000))
    assert (moved.port, moved.gateway_port) == (3000, 3001)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((None, 2, None, None), "--tid"),
        ((0, None, None, None), "--tid"),
        ((12, 0, None, None), "--rrt"),
        ((12, 2, "shogi", None), "shogi"),
        ((12, 2, None, ""), "--league-secret"),
    ],
)
def test_bad_league_flags_are_refused_before_anything_starts(flags, cause):
    with pytest.raises((StartError, Invalid), match=cause):
        Classroom.from_flags(*flags)
