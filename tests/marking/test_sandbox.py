"""What a submission can and cannot do in its sandbox."""

import asyncio
import socket
from pathlib import Path

import pytest

from hexzones.bot.faults import BadBot, Fault
from hexzones.bot.position import Position
from hexzones.games import Match, new_game
from hexzones.marking.contestant import Contestant
from hexzones.marking.log import Log
from hexzones.marking.sandbox import Limits, Sandbox
from hexzones.marking.unpacking import unpack
from hexzones.service.errors import StartError
from tests.marking.hand_ins import needs, shell_bot, write

pytestmark = needs("bwrap")


@pytest.fixture
def play(tmp_path):
    """Asks a submission for one move. Returns the cause of its failure, if any, and its log."""

    async def play(files, hidden=()):
        source = write(tmp_path / "source", files)
        unpack({"work": source}, tmp_path / "unpacked")
        log, rules = Log(tmp_path / "log"), new_game("tictactoe")
        sandbox = Sandbox(Limits(memory=128, disk=5), hidden)
        position, cause, report = Position(rules, Match.start(rules, "").position, 1e12), None, ""
        async with Contestant(tmp_path / "unpacked", tmp_path / "build", sandbox, log) as bot:
            try:
                await bot.prepare()
                await bot.take_seat(rules, 0)
                await bot.move(position, dict, asyncio.Event().wait())
            except (BadBot, Fault) as failure:
                cause, report = bot.cause_of(failure), str(failure)
        log.write("", report)
        return cause, log.file.read_text()

    return play


async def test_a_bot_writes_only_in_its_scratch_folder(play, tmp_path):
    places = (".", "/tmp", "/", "/usr", "/dev", "/submission", tmp_path / "build")
    tries = "; ".join(f"touch {place}/made && echo wrote {place}" for place in places)
    cause, log = await play({"bot.sh": shell_bot(f"{tries}; cat book"), "book": "b2 is best\n"})
    assert cause is None
    assert [line.split()[1] for line in log.splitlines() if "wrote" in line] == [".", "/tmp"]
    assert "b2 is best" in log
    assert not list(tmp_path.rglob("made"))


async def test_a_bot_has_no_network_no_secrets_and_none_of_roots_powers(play, monkeypatch):
    monkeypatch.setenv("HEXZONES_PASSWORD", "open sesame")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        looks = (
            f"echo hello >/dev/tcp/127.0.0.1/{listener.getsockname()[1]}",
            "cat /proc/*/environ | tr '\\0' '\\n' | grep -e HOME -e HEXZONES",
            "test -w /proc/sys/kernel/hostname || echo ordinary user",
        )
        cause, log = await play({"bot.sh": shell_bot("; ".join(looks))})
    assert cause is None
    assert "Connection refused" in log
    assert "HOME=/tmp" in log
    assert "open sesame" not in log
    assert "ordinary user" in log


async def test_a_folder_among_the_systems_files_can_be_hidden(play):
    look = "echo $(ls /usr/share | wc -l) in sight"
    _, log = await play({"bot.sh": shell_bot(look)}, hidden=[Path("/usr/share")])
    assert " 0 in sight" in log


@pytest.mark.parametrize("then", [":", "exit 1"])
async def test_filling_the_scratch_folder_is_named(play, then):
    fill = f"head -c 20M /dev/zero >big; {then}"
    cause, log = await play({"bot.sh": shell_bot(fill)})
    assert cause == "disk"
    assert "the limit of 5 MB of disk" in log


@needs("javac")
async def test_a_jvm_starts_under_a_tight_limit_and_its_full_heap_is_named(play):
    source = """class Bot { public static void main(String[] words) {
        System.out.println("started");
        System.out.println(new byte[1 << 30].length);
    } }"""
    cause, log = await play({"Bot.java": source})
    assert (cause, "started" in log) == ("memory", True)


@needs("gcc")
async def test_a_compiler_cannot_read_a_neighbours_file(play, tmp_path):
    write(tmp_path, {"neighbour/bot.c": "int main() {}"})
    cause, log = await play({"bot.c": f'#include "{tmp_path}/neighbour/bot.c"'})
    assert cause == "build"
    assert "No such file" in log


def test_without_bubblewrap_there_is_a_refusal_that_names_the_flag(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StartError, match=r"bubblewrap is not installed.*--no-sandbox"):
        Sandbox(Limits(512), [])
