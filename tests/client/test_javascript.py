"""The JavaScript client in Node, as npm installs it from a server."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.rig.players import eventually, play_randomly
from tests.rig.reverse_proxy import ReverseProxy

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def project(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    shutil.copytree(Path(__file__).with_name("javascript"), folder, dirs_exist_ok=True)
    (folder / "package.json").write_text("{}")
    tarball = f"{server.url}/kit/hexzones-client.tgz"
    quiet = ["--no-audit", "--no-fund", "--no-update-notifier", f"--cache={folder / 'cache'}"]
    subprocess.run(["npm", "install", *quiet, tarball], cwd=folder, check=True)
    return folder


@asynccontextmanager
async def node(project, *arguments):
    """A script that must end by itself, well, and without a warning."""
    script = await asyncio.create_subprocess_exec(
        "node", *arguments, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        async with asyncio.timeout(120):
            yield script.stdout
            unread = await script.communicate()
        assert (script.returncode, *unread) == (0, b"", b"")
    finally:
        if script.returncode is None:
            script.kill()
            await script.wait()


async def test_the_script_in_the_docs_plays_a_game_and_ends_by_itself(project, server):
    page = (ROOT / "docs/javascript.md").read_text()
    script = re.findall(r"```js\n(.*?)```", page, re.DOTALL)[1]
    (project / "bot.mjs").write_text(script.replace("http://127.0.0.1:8080", server.url))
    async with node(project, "bot.mjs") as output:
        assert json.loads(await output.readline())["reason"] == "rules"


async def test_a_move_made_during_an_outage_is_played_and_close_ends_the_redialling(
    project, server, players
):
    blue, amber = await players.guests(2)
    _, game = await players.game(clients=[blue, amber])
    async with ReverseProxy(server, "/games") as proxy:
        link = f"{proxy.url}/game/{game.id}"
        async with node(project, "outage.mjs", link, blue.id, blue.token, game.id) as output:

            async def cut():
                assert await output.readline() == b"cut\n"
                proxy.lose_server()
                await eventually(lambda: "/games/up" in proxy.asked)
                proxy.answer = None

            end, _ = await asyncio.gather(play_randomly(game), cut())
            assert await output.readline() == b"cut\n"
            proxy.lose_server()
            seen = json.loads(await output.readline())
    assert proxy.asked.count("/games/ws") == 2
    assert (seen["cells"], seen["result"]) == (end["cells"], end["result"])


async def test_a_wrong_use_fails_with_the_protocols_name_and_keeps_the_connection(project, server):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{unheard.getsockname()[1]}"
        async with node(project, "refusals.mjs", server.url, nowhere) as output:
            told = json.loads(await output.readline())
    assert told["failures"] == {
        "an illegal move": "illegal_move move",
        "a wrong argument": "invalid kind",
        "arguments by position": "invalid",
        "a huge call": "invalid",
        "an empty id": "invalid",
        "an unknown game": "not_found",
        "a service's topic": "forbidden",
        "a wrong token": "unauthorized",
        "no address": "invalid",
        "no server": "unavailable",
        "a wait that close ends": "unavailable",
        "a call after close": "unavailable",
    }
    assert told["statuses"] == ["closed"]


def test_the_types_check_each_call_by_its_procedure(project):
    tsc = ROOT / "web/node_modules/typescript/bin/tsc"
    flags = ["--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "nodenext"]
    done = subprocess.run(["node", tsc, *flags, "typed.mts"], cwd=project, capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, "")


def test_the_package_carries_the_notices_of_what_it_holds(project):
    notices = (project / "node_modules/hexzones-client/LICENSE").read_text()
    assert notices.startswith((ROOT / "LICENSE").read_text())
    assert re.findall(r"^## (\S+)", notices, re.MULTILINE) == ["autobahn", "uuid", "ws"]
