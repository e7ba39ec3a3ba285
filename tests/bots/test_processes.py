"""A bot is a process of its own: it works as a script would, and leaves nothing running."""

import asyncio
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import BadBot
from hexzones.bot.local import play_locally
from hexzones.bot.programs import open_bot
from hexzones.games import new_game
from tests.bots.commands import RECORDER, run, write
from tests.rig.players import eventually
from tests.rig.server import HEXZONES

pytestmark = pytest.mark.usefixtures("in_a_folder")

LEAVES_CHILDREN = """
import os, subprocess, time

def move(position):
    child = subprocess.Popen(["sleep", "100"])
    daemon = subprocess.check_output(
        "sleep 100 >/dev/null 2>&1 & echo $!", shell=True, start_new_session=True
    )
    print("pids", os.getpid(), child.pid, int(daemon))
    ENDING
"""


def alive(line):
    found = []
    for pid in map(int, line.split()[1:]):
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                found.append(pid)
    return found


async def faults_of(bot, games=1, seconds=60):
    bots, rules = [bot, lambda position: position.legal[0]], new_game("tictactoe")
    return [p.fault and p.fault.kind async for p in play_locally(bots, rules, games, seconds)]


def test_two_bots_each_import_their_own_neighbour_of_one_name():
    bot = "import search\ndef move(p):\n    return search.COLUMNS[len(p.cells) // 2 % 2]"
    write({"new/bot.py": bot, "new/search.py": "COLUMNS = 'aa'"})
    write({"old/bot.py": bot, "old/search.py": "COLUMNS = 'bc'"})
    done = run("new/bot.py", "--against", "old/bot.py", "--kind", "connect4", "--games", 2)
    assert "bot won 2, drew 0 and lost 0 against bot 2." in done.stdout


def test_what_works_in_a_script_works_in_a_bot():
    script = """
import atexit, multiprocessing, signal, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

count = 0

def last(position):
    return position.legal[-1]

def move(position):
    global count
    count += 1
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if count == 1:
        atexit.register(lambda: Path(__file__).with_name("count").write_text(str(count)))
        print("move año", sys.argv)
        print("A warning", file=sys.stderr)
        for method in ("spawn", "fork"):
            with multiprocessing.get_context(method).Pool(1) as pool:
                assert pool.apply(last, [position]) == position.legal[-1]
    return "a" if ThreadPoolExecutor().submit(last, position).result() else None
"""
    write({"my bot/v1.2.py": script, "other.py": "def move(p): return 'bc'[len(p.cells) // 2 % 2]"})
    done = run("my bot/v1.2.py", "--against", "other.py", "--kind", "connect4", "--games", 2)
    assert done.stdout.startswith("move año ['my bot/v1.2.py']\nGame 1"), done.output
    assert (done.stderr, Path("my bot/count").read_text()) == ("A warning\n", "8")


def test_two_bots_take_turns_at_one_standard_input():
    write({"human.py": "def move(position):\n    return input('Move? ')"})
    command = *HEXZONES, "bot", "human.py", "--against", "human.py", "--kind", "tictactoe"
    said = subprocess.check_output([*command, "--games", "1"], input=b"a1\na2\nb1\nb2\nc1\n")
    assert said.decode().startswith("Move? " * 5 + "Game 1: human v human 2, 1-0: human wins")


@pytest.mark.parametrize(
    ("ending", "fault"),
    [("return position.legal[0]", None), ("os._exit(1)", "crash"), ("child.wait()", "timeout")],
)
async def test_however_a_bot_ends_nothing_of_it_is_left(ending, fault):
    write({"mine.py": LEAVES_CHILDREN.replace("ENDING", ending)})
    log = []
    async with open_bot("mine.py", Conditions(log=lambda text, _: log.append(text))) as bot:
        assert await faults_of(bot, seconds=2 if fault == "timeout" else 60) == [fault]
        lines = "".join(log).splitlines()
        assert bool(alive(lines[0])) == (fault is None)
    assert not any(map(alive, lines))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
async def test_nothing_is_left_when_the_command_is_killed(how, run_bot, tmp_path):
    (tmp_path / "mine.py").write_text(LEAVES_CHILDREN.replace("ENDING", "time.sleep(100)"))
    command = await run_bot("mine.py")
    line = await command.says("pids")
    assert len(alive(line)) == 3
    command.process.send_signal(how)
    await command.ends()
    await eventually(lambda: not alive(line))
    assert "Traceback" not in command.output


async def test_variables_outlast_an_exception_an_illegal_move_and_a_timeout():
    source = """
import time
faults = [lambda: 1 / 0, lambda: "z9", lambda: time.sleep(100)]
def move(position):
    return faults.pop(0)() if faults else position.legal[0]
"""
    write({"mine.py": source})
    async with open_bot("mine.py") as bot:
        assert await faults_of(bot, 4, seconds=1) == ["crash", "illegal", "timeout", None]


@pytest.mark.parametrize(
    ("on_go", "kind", "told"),
    [
        ("echo Oops >&2; exit 3", "crash", "exited with status 3.\n\nIt last printed:\nOops"),
        ("ulimit -c 0; kill -SEGV $$", "crash", "ended by SIGSEGV"),
        ("echo move z9", "illegal", "played 'z9', which is illegal"),
        ("echo move", "illegal", "played '', which is illegal"),
        ("head -c 20000000 /dev/zero", "flood", "over 4 MB"),
        ("yes Thinking | head -c 20000000 >&2", "flood", "over 4 MB"),
        ("echo a1", "timeout", "flush its output.\nIt last printed:\na1"),
    ],
)
async def test_each_fault_of_a_program_is_named_and_the_next_game_is_played(on_go, kind, told):
    first = f"while read word _; do if [ $word = go ]; then {on_go}; break; fi; done"
    write({"mine.sh": f"if mkdir once 2>/dev/null; then {first}; fi\n{RECORDER}"})
    log = []
    async with open_bot("mine.sh", Conditions(log=lambda text, _: log.append(text))) as bot:
        bots, rules = [bot, lambda position: position.legal[0]], new_game("tictactoe")
        [failed] = [p async for p in play_locally(bots, rules, 1, 0.2 if kind == "timeout" else 60)]
        assert await faults_of(bot) == [None]
    assert (failed.fault.kind, failed.winner) == (kind, 1)
    assert told in str(failed.fault) and "Legal moves: a1" in str(failed.fault)
    assert len("".join(log)) <= 4 * 2**20


async def test_start_returns_once_the_bot_reads_and_a_wrapper_goes_before_it():
    write({"mine.sh": f"echo $WRAPPED\nuntil [ -e warm ]; do sleep 0.02; done\n{RECORDER}"})
    log = []
    conditions = Conditions(wrapper=["env", "WRAPPED=yes"], log=lambda text, _: log.append(text))
    async with open_bot("mine.sh", conditions) as bot:
        starting = asyncio.create_task(bot.start("tictactoe"))
        await eventually(lambda: log)
        assert (log, starting.done()) == (["yes\n"], False)
        Path("warm").touch()
        await starting
        assert await faults_of(bot) == [None]
    assert Path("heard").read_text().startswith("game tictactoe\nseat 0\n")


async def test_a_limit_on_loading_is_kept():
    write({"mine.py": "import time\ntime.sleep(100)"})
    with pytest.raises(BadBot, match="did not load within") as raised:
        await open_bot("mine.py", Conditions(start_seconds=0.2)).start("tictactoe")
    assert raised.value.kind == "timeout"
