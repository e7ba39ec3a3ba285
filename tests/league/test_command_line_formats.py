"""`hexzones league` and `hexzones bot`, in a Swiss with a roster, a knockout and an arena."""

import asyncio
import csv
import json
import random
import time
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from hexzones.bot.online import play_league
from hexzones.cli.league.terms import start_time
from hexzones.cli.main import app
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, WrongPassword
from hexzones.records import BadRecord, replay_file
from tests.league.entrants import Club, row_of

ROSTER = (
    "Class 4b\r\n\r\nName;ID;Seed\r\nZoë Ng;0071;2\r\n=Ann;20231187;1\r\nBo Li;;3\r\nAbsent;9\r\n"
)


def any_move(position):
    return random.choice(position.legal)


def sheet(text):
    return {row["name"]: row for row in csv.DictReader(text.removeprefix("\ufeff").splitlines())}


@pytest.fixture
def league_command(server):
    """In this process, since starting one for each would take most of the tests' time."""

    async def run(*arguments):
        command = ["league", *map(str, arguments), "--url", server.url]
        ran = await asyncio.to_thread(CliRunner().invoke, app, command, catch_exceptions=False)
        assert ran.exit_code == 0, ran.output
        return ran.stdout

    return run


async def test_a_swiss_goes_from_a_roster_to_its_exports(players, server, league_command, tmp_path):
    terms = "--kind", "tictactoe", "--format", "swiss", "--rounds", 2, "--no-auto-rounds"
    made = json.loads(await league_command("create", *terms, "--clock", 600, "--json"))
    number, secret = made["number"], f"--secret={made['secret']}"
    (tmp_path / "class.csv").write_bytes(ROSTER.encode("cp1252"))
    printed = await league_command("roster", number, tmp_path / "class.csv", "--closed", secret)
    codes = sheet(printed)
    assert [row["id"] for row in codes.values()] == ["'0071", "20231187", "", "9"]
    (tmp_path / "codes.csv").write_bytes(printed.encode())
    assert sheet(await league_command("roster", number, tmp_path / "codes.csv", secret)) == codes

    club = Club(players, await players.guest(), made, await players.guests(2))
    with pytest.raises(Forbidden, match="personal link"):
        await club.call("join")
    with pytest.raises(Forbidden):
        await club.call("roster")
    flags = "--url", server.url, "--league", number, "--code", codes["Bo Li"]["link"]
    bots = asyncio.gather(
        server.run("bot", "random", *flags),
        *(
            play_league(client, club.id, any_move, code=codes[name]["code"])
            for client, name in zip(club.entrants, ("Zoë Ng", "'=Ann"), strict=True)
        ),
    )
    await club.until(lambda league: league["entrants"] == 3)
    assert "round 1 of 2" in await league_command("start", number, secret)
    await club.until(lambda league: league["waitingFor"] == "organiser")
    assert f"`hexzones league next {number}`" in await league_command("standings", number)
    assert "is paused" in await league_command("pause", number, secret)
    assert "is running" in await league_command("resume", number, secret)
    with pytest.raises(Invalid, match="between =Ann and Zoë Ng"):
        await league_command("correct", number, 1, "--winner", "Bo Li", secret)
    await league_command("correct", number, 1, "--draw", secret)
    line = await league_command("correct", number, 1, "--winner", "zoë ng", secret)
    assert line == "Game 1, round 1: =Ann v Zoë Ng, 0-1 (corrected)\n"
    await league_command("next", number, secret)
    ran, league, _ = await bots
    assert "Bo Li is in league" in ran.stdout
    assert "A bye in round 1." in ran.stdout
    assert "The league is over. Bo Li is number" in ran.stdout
    assert (await league_command("games", number)).startswith(line)
    printed = await league_command("standings", number)
    assert all(text in printed for text in ("BH-C1", "1 bye"))

    table = sheet(await league_command("export", number, secret))
    assert {name: row["id"] for name, row in table.items()} == {
        name: row["id"] for name, row in codes.items()
    }
    own = row_of(league, club.entrants[0])
    figures = "points", "buchholzCut1", "buchholz", "sonnebornBerger"
    assert [float(table["Zoë Ng"][name]) for name in figures] == [own["points"], *own["tieBreaks"]]
    assert table["Absent"]["rank"] == ""
    public = sheet(await league_command("export", number))
    assert (len(public), "id" in public["Bo Li"]) == (3, False)
    with pytest.raises(WrongPassword):
        await league_command("export", number, "--secret=guess")
    assert "20231187" in await league_command("export", number, "trf", secret)
    assert "20231187" not in await league_command("export", number, "trf")
    await league_command("export", number, "games", "--out", tmp_path / "games.jsonl")
    games = list(replay_file((tmp_path / "games.jsonl").read_bytes()))
    assert [isinstance(game, BadRecord) for game in games] == [False, False]

    with pytest.raises(Invalid, match="--yes"):
        await league_command("delete", number, secret)
    await league_command("delete", number, "--yes", secret)
    with pytest.raises(NotFound):
        await club.call("state")


async def test_a_bot_that_is_knocked_out_ends(players, league_command):
    club = await Club.open(players, 4, format="knockout", rounds=1, autoRounds=False)
    bots = [asyncio.create_task(play_league(each, club.id, any_move)) for each in club.entrants]
    await club.call("start")
    league = await club.until(lambda league: league["waitingFor"] == "organiser")
    for entrant, bot in zip(club.entrants, bots, strict=True):
        if row_of(league, entrant)["eliminated"]:
            assert (await bot)["status"] == "running"
    assert sum(bot.done() for bot in bots) == 2
    brief = await club.call_as(entrant, "state", brief=True)
    assert ([row["user"]["id"] for row in brief["standings"]], brief["bracket"]) == (
        [entrant.id],
        [],
    )
    await club.call("next", round=2)
    await asyncio.gather(*bots)
    printed = await league_command("standings", league["number"])
    assert (printed.count("Semi-final: "), printed.count("Final: ")) == (2, 1)
    with pytest.raises(Invalid, match="Only a Swiss"):
        await club.call("export", what="trf")


async def test_bots_play_an_arena_of_four_seats_until_it_is_deleted(players, league_command):
    terms = "--kind", "hexammon", "--options", '{"players": 4, "maxMoves": 8}', "--format", "arena"
    made = json.loads(await league_command("create", *terms, "--minutes", 10, "--json"))
    club, ends = Club(players, await players.guest(), made, await players.guests(4)), []
    bots = [play_league(each, club.id, any_move, ends.append) for each in club.entrants]
    playing = asyncio.gather(*bots, return_exceptions=True)
    await club.call("start", secret=made["secret"])
    await club.until(lambda league: league["finished"] >= 2)
    assert len(ends[0].opponents) == 3
    assert any(end.verdict.startswith("took place") for end in ends)
    secret = f"--secret={made['secret']}"
    line = await league_command("correct", made["number"], 1, "--places", "4,3,2,1", secret)
    assert line.endswith(", 0-1-2-3 (corrected)\n")
    await club.call("delete", secret=made["secret"])
    assert [type(end) for end in await playing] == [NotFound] * 4


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("19:30", "2030-01-31T19:30:00+01:00"),
        ("9:05", "2030-01-31T09:05:00+01:00"),
        ("2030-07-01 19:30", "2030-07-01T19:30:00+02:00"),
        ("2030-07-01T19:30:00Z", "2030-07-01T21:30:00+02:00"),
    ],
)
def test_a_start_time_is_by_the_local_clock_of_its_day(text, moment, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0")
        time.tzset()
        read = start_time(text, datetime(2030, 1, 31, 8, tzinfo=UTC))
    time.tzset()
    assert read == moment


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--format", "ladder"), "one of round_robin, swiss"),
        (("--format", "arena", "--rounds", "3"), "no --rounds"),
        (("--minutes", "3"), "--format arena"),
        (("--starts-at", "tonight"), "19:30"),
        (("--starts-at", "2030-01-31"), "19:30"),
    ],
)
def test_flags_that_do_not_fit_are_refused_before_any_call(flags, cause):
    with pytest.raises(Invalid, match=cause):
        CliRunner().invoke(app, ["league", "create", "--kind=dots", *flags], catch_exceptions=False)
