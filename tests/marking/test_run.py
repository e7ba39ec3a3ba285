"""`hexzones league run`, as a lecturer runs it."""

import asyncio
import csv
import json
import signal
import subprocess

import psutil
import pytest
from typer.testing import CliRunner

from hexzones.cli.main import app
from hexzones.records import BadRecord, replay_file
from hexzones.service.errors import StartError
from tests.marking.hand_ins import STARTERS, needs, shell_bot, write, zipped
from tests.rig.players import eventually
from tests.rig.server import HEXZONES, environment, free_port, is_alive

FAULTS = ("crashes", "illegalMoves", "timeouts", "forfeits")
HOG = """
#include <stdlib.h>
#include <stdio.h>
int main() {
    char word[9999];
    while (scanf("%9998s", word) == 1 && (word[0] != 'g' || word[1] != 'o'));
    volatile char *gigabyte = malloc(1 << 30);
    for (int at = 0; at < 1 << 30; at += 4096) gigabyte[at] = 1;
}
"""
FORKER = """
#include <stdio.h>
#include <unistd.h>
int main() {
    char word[9999];
    while (scanf("%9998s", word) == 1 && (word[0] != 'g' || word[1] != 'o'));
    for (int n = 0; n < 300; n++) if (fork() == 0) return sleep(20);
    puts("move b2");
    fflush(stdout);
    sleep(20);
}
"""


def command(tmp_path, *flags):
    where = tmp_path / "class", "--out", tmp_path / "out"
    return [*HEXZONES, "league", "run", *map(str, (*where, "--kind", "tictactoe", *flags))]


async def run(tmp_path, *flags):
    env = environment(HEXZONES_PORT=free_port())
    arguments = command(tmp_path, *flags)
    return await asyncio.to_thread(
        subprocess.run, arguments, env=env, capture_output=True, text=True
    )


def sheet(tmp_path):
    with (tmp_path / "out" / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def records(tmp_path):
    content = (tmp_path / "out" / "games.jsonl").read_bytes()
    assert not any(isinstance(game, BadRecord) for game in replay_file(content))
    return list(map(json.loads, content.splitlines()))


@needs("bwrap", "javac", "g++", "gcc", "node")
async def test_five_languages_finish_beside_runaways_each_with_its_cause(server, tmp_path):
    neighbour = tmp_path / "class" / "Python.py"
    good = {
        "Python.py": (STARTERS / "my_bot.py").read_text(),
        "Équipe Java_7_assignsubmission_file_/hand in.zip": zipped(
            {"src/MyBot.java": (STARTERS / "MyBot.java").read_text(), "__MACOSX/._src": ""}
        ),
        "C++.cpp": (STARTERS / "my_bot.cpp").read_text(),
        "JavaScript.js": (STARTERS / "my_bot.js").read_text(),
        "=Shell.sh": shell_bot(),
    }
    bad = {
        "Hangs.sh": shell_bot("read -r -t 20"),
        "Forks.c": FORKER,
        "Hog.c": HOG,
        "Floods.sh": shell_bot("yes 'thinking very hard' | head -c 100M"),
        "Snoops.py": f"def move(position): return open({str(neighbour)!r}).read()",
        "Cheats.sh": shell_bot("last=z9"),
        "Broken.cpp": "int main() { return missing; }",
        "Escapes.zip": zipped({"../bot.sh": shell_bot()}),
    }
    write(tmp_path / "class", good | bad)
    ran = await run(tmp_path, "--url", server.url, "--rounds", 1, "--clock", 3, "--memory", 128)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "Escapes forfeits. Escapes.zip leaves its folder" in ran.stdout

    table = sheet(tmp_path)
    assert [row["played"] for row in table.values()] == ["12"] * 13
    assert (table["Équipe Java"]["id"], table["'=Shell"]["submission"]) == ("7", "'=Shell.sh")
    found = {
        name: (
            row["causes"].rstrip(" 0123456789"),
            [fault for fault in FAULTS if row[fault] != "0"],
        )
        for name, row in table.items()
    }
    assert found == {
        **dict.fromkeys(("Python", "Équipe Java", "C++", "JavaScript", "'=Shell"), ("", [])),
        "Hangs": ("timeout", ["timeouts"]),
        "Forks": ("processes", ["crashes"]),
        "Hog": ("memory", ["crashes"]),
        "Floods": ("output", ["crashes"]),
        "Snoops": ("crash", ["crashes"]),
        "Cheats": ("illegal", ["illegalMoves"]),
        "Broken": ("build", ["forfeits"]),
        "Escapes": ("refused", ["forfeits"]),
    }
    assert table["Hog"]["causes"] == f"memory {table['Hog']['crashes']}"
    assert len(records(tmp_path)) == 11 * 10 / 2
    logs = {log.stem: log.read_text() for log in (tmp_path / "out" / "logs").iterdir()}
    assert len(logs) == 13
    assert "FileNotFoundError" in logs["Snoops"]
    assert "the limit of 128 MB of memory" in logs["Hog"]
    assert "the limit of 64 processes" in logs["Forks"]
    assert "was not declared" in logs["Broken"]
    assert len(logs["Floods"]) < 200_000


async def test_a_slow_start_is_not_charged_and_nobody_is_lost_in_the_queue(server, tmp_path):
    noted = shell_bot(f"echo $seen >>{tmp_path}/turns", at_start="seen=$0")
    bots = {f"Bot {n}.sh": noted for n in range(4)} | {"Slow.sh": "sleep 4\n" + noted}
    write(tmp_path / "class", bots)
    flags = "--no-sandbox", "--jobs", 1, "--clock", 3, "--away", 2, "--json"
    ran = await run(tmp_path, "--url", server.url, *flags)
    league = json.loads(ran.stdout)
    assert (league["status"], league["finished"]) == ("finished", 20)
    games = sorted(records(tmp_path), key=lambda game: game["startedAt"])
    assert {game["result"]["reason"] for game in games} == {"rules"}
    turns = iter((tmp_path / "turns").read_text().splitlines())
    for game in games:  # One at a time: no other game's turn comes between a game's own.
        for ply in range(len(game["moves"])):
            assert next(turns).endswith(f"/{game['players'][ply % 2]['username']}.sh")


async def test_on_its_own_server_it_goes_on_after_ctrl_c_and_nobody_loses_by_it(tmp_path):
    stall = (
        f"[ ! -s {tmp_path}/out/games.jsonl -o -e {tmp_path}/stalled ]"
        f" || {{ touch {tmp_path}/stalled; read -r -t 100; }}"
    )
    long_name = "A team whose name is far longer than any user's"
    names = ("Blue", "Computer (hard)", f"{long_name} 1", f"{long_name} 2")
    write(tmp_path / "class", {f"{name}.sh": shell_bot(stall) for name in names})
    flags = "--no-sandbox", "--clock", 200, "--jobs", 1
    env = environment(HEXZONES_PORT=free_port())
    first = await asyncio.create_subprocess_exec(
        *command(tmp_path, *flags), env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )

    async def stalled():
        return (tmp_path / "stalled").exists() or first.returncode is not None

    try:
        await eventually(stalled, 150)
        started = psutil.Process(first.pid).children(recursive=True)
    finally:
        if first.returncode is None:
            first.send_signal(signal.SIGINT)
        printed, complaint = await first.communicate()
    assert (first.returncode, complaint) == (130, b"Stopped. Run the same command to go on.\n")
    assert f"Page: http://127.0.0.1:{env['HEXZONES_PORT']}/league/".encode() in printed
    assert not any(map(is_alive, started))
    (before,) = records(tmp_path)
    with (tmp_path / "out" / "games.jsonl").open("a") as file:
        file.write('{"format": "hexzones-rec')

    assert "another --clock" in (await run(tmp_path, "--no-sandbox")).stderr
    write(tmp_path / "class", {"Late.sh": shell_bot()})
    assert "began: Late." in (await run(tmp_path, *flags)).stderr
    (tmp_path / "class" / "Late.sh").unlink()

    again = await run(tmp_path, *flags)
    assert (again.returncode, again.stderr) == (0, "")
    games = records(tmp_path)
    assert before in games
    assert [game["result"]["reason"] for game in games] == ["rules"] * 12
    assert {name: row["played"] for name, row in sheet(tmp_path).items()} == dict.fromkeys(
        names, "6"
    )


@pytest.mark.parametrize(
    ("bots", "flags", "why"),
    [
        (1, [], "takes 2 to 200 submissions, and .* holds 1"),
        (201, [], "holds 201"),
        (200, ["--rounds", "3"], "59700 games.*fewer --rounds"),
        (2, ["--rounds", "0"], "Bad --rounds"),
        (2, ["--kind", "shogi"], "shogi"),
        (0, [], "There is no folder"),
    ],
)
def test_bad_terms_are_refused_before_anything_is_started(tmp_path, bots, flags, why):
    write(tmp_path / "class", {f"{number}.sh": "" for number in range(bots)})
    arguments = command(tmp_path, "--no-sandbox", *flags)[len(HEXZONES) :]
    with pytest.raises(StartError, match=why):
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert not (tmp_path / "out" / "server").exists()
