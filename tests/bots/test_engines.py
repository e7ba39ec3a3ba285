"""Engines that speak UCI or GTP: as bots, and as the computer."""

import asyncio
import json
import shutil
from pathlib import Path

import psutil
import pytest

from hexzones.bot import Position
from hexzones.bot.engines import engine_path
from hexzones.bot.online import play_game
from hexzones.bot.programs import open_bot
from hexzones_bots.pool import Pool
from tests.bots.commands import run, write
from tests.league.entrants import Club
from tests.rig.players import eventually

UCI = """
while read -r word rest; do
    echo "$word $rest" >> heard
    case $word in
        uci) echo uciok;; isready) echo readyok;; go) echo "info string thinking"; %s;;
    esac
done
"""
GTP = """
while read -r line; do
    echo "$line" >> heard
    case $line in
        "1 known"*) echo "=1 false";; "1 genmove"*) %s;; 2*) echo "?2 unknown";; *) echo =;;
    esac
    echo
done
"""


def needs(program):
    absent = not shutil.which(program, path=engine_path())
    return pytest.mark.skipif(absent, reason=f"{program} is not installed")


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        pytest.param("chess", "uci:stockfish", marks=needs("stockfish")),
        pytest.param("go", "gtp:gnugo --mode gtp --level 0 --chinese-rules", marks=needs("gnugo")),
    ],
)
async def test_a_real_engine_finishes_a_league(players, run_bot, kind, command):
    clock = {"perMove": 3 if kind == "chess" else 600}
    club = await Club.open(players, 1, kind, clock=clock)
    await club.play()
    engine = await run_bot(command, "--url", players.server.url, "--league", club.league["number"])
    await engine.says("is in league")
    started = psutil.Process(engine.process.pid).children(recursive=True)
    await club.call("start")
    await club.finished()
    assert await engine.ends() == 0
    assert engine.output.endswith("is number 1 of 2: won 2, drew 0, lost 0.\n")
    assert started
    assert not any(process.is_running() for process in started)


@pytest.mark.usefixtures("in_a_folder")
@pytest.mark.parametrize(
    ("protocol", "script", "kind", "told"),
    [
        ("uci", UCI % "echo bestmove e2e5 ponder e7e5", "illegal", "pawn on e2 cannot move to e5"),
        ("uci", UCI % "exit 3", "crash", "status 3.\n\nIt last printed:\ninfo"),
        ("uci", UCI % ":", "timeout", "info string thinking"),
        ("gtp", GTP % "echo =1 I5", "illegal", "no column i"),
        ("gtp", GTP % "echo '?1 too hard'", "crash", "refused a command: 'too hard'"),
    ],
)
def test_an_engine_that_goes_wrong_gets_the_usual_report(protocol, script, kind, told):
    write({"mine.sh": script})
    done = run(f"{protocol}:sh mine.sh", "--seconds", 0.5 if kind == "timeout" else 60, "--json")
    assert json.loads(done.stdout)["fault"] == {"bot": "mine", "kind": kind}
    assert told in done.stderr


@pytest.mark.usefixtures("in_a_folder")
def test_an_engine_that_cannot_play_says_why():
    for arguments, why in [(("--kind", "go"), "plays chess, and"), ((), "status 127")]:
        with pytest.raises(Exception, match=why):
            run("uci:no-such-engine", *arguments)


@pytest.mark.usefixtures("in_a_folder")
async def test_a_go_engine_is_told_only_what_it_lacks_and_passes_to_resign():
    write({"mine.sh": GTP % "case $line in *W) echo =1 E5;; *) echo =1 resign;; esac"})
    start = Position.start("go")
    async with open_bot("gtp:sh mine.sh") as bot:
        await bot.begin(start.rules, 1)
        positions = start.after("d4"), start.after("d4").after("e5"), start.after("pass")
        moves = [await bot.move(position, dict, asyncio.Future()) for position in positions]
    assert moves == ["e5", "pass", "e5"]
    heard = [line for line in Path("heard").read_text().splitlines()[1:] if line[0] != "2"]
    fresh = ["boardsize 9", "clear_board", "komi 7.5"]
    assert heard == [
        *(*fresh, "play B d4", "1 genmove W", "1 genmove B"),
        *(*fresh, "play B pass", "1 genmove W"),
    ]


@pytest.mark.usefixtures("in_a_folder")
async def test_a_chess_engine_is_given_both_clocks(players):
    write({"mine.sh": UCI % "echo bestmove g1f3"})
    game, other = await players.game("chess", clock={"initial": 300, "increment": 2})
    async with open_bot("uci:sh mine.sh") as bot:
        playing = asyncio.create_task(play_game(game, bot))
        await other.until(lambda state: state["ply"] == 1)
        await other.play("g8f6")
        await playing
    *_, position, go = Path("heard").read_text().splitlines()
    assert position.endswith("w KQkq - 0 1 moves g1f3 g8f6")
    assert go.split()[1::2] == ["wtime", "btime", "winc", "binc"]
    assert [round(int(time), -5) for time in go.split()[2:5:2]] == [300_000] * 2


def job(kind, position, level="hard"):
    rules = {"kind": kind, "options": {}, "rulesVersion": 1}
    return rules | {"question": "move", "position": position, "level": level, "seat": 0}


MATE_IN_ONE = job("chess", ["7k/8/6K1/8/8/8/8/R7 w - - 0 1"])


@pytest.mark.usefixtures("in_a_folder")
@pytest.mark.parametrize(
    ("answer", "moves", "asked"),
    [("echo bestmove a1a2", ["a1a2"] * 2, 2), ("exit 1", ["a1a8"] * 2, 1)],
)
async def test_the_computer_uses_an_engine_until_it_fails(monkeypatch, answer, moves, asked):
    write({"mine.sh": UCI % answer})
    monkeypatch.setenv("HEXZONES_CHESS_ENGINE", "sh mine.sh")
    pool = Pool(1, 30)
    try:
        assert [await pool.ask(MATE_IN_ONE, 60) for _ in moves] == moves
        started = psutil.Process(pool._idle[0].pid).children(recursive=True)
    finally:
        await pool.close()
    assert Path("heard").read_text().count("\ngo ") == asked

    async def all_gone():
        return not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in started)

    await eventually(all_gone)


@needs("gnugo")
@pytest.mark.parametrize(("setting", "engines"), [("", ["gnugo"]), ("off", [])])
async def test_an_installed_engine_is_found_unless_it_is_off(monkeypatch, setting, engines):
    monkeypatch.setenv("HEXZONES_GO_ENGINE", setting)
    pool = Pool(1, 0.1, overrun_seconds=120)
    try:
        assert await pool.ask(job("go", ""), 60) in Position.start("go").legal
        names = [p.name() for p in psutil.Process(pool._idle[0].pid).children(recursive=True)]
    finally:
        await pool.close()
    assert [name for name in names if name == "gnugo"] == engines
