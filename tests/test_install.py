"""The project as someone who has only pip gets it."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from hexzones.service.settings import SERVICES

ROOT = Path(__file__).parents[1]
UV = str(Path(sys.executable).with_name("uv"))


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def play_with_node(server, kind):
    """The last line that the autobahn-js example prints."""
    script = ROOT / "examples" / "node" / "play.mjs"
    return json.loads(
        (await asyncio.to_thread(run, "node", script, server.url, kind)).splitlines()[-1]
    )


async def test_a_script_on_autobahn_js_alone_plays_a_whole_game(server, players):
    told = await play_with_node(server, "hexzones")
    state = await (await players.guest()).call(f"game.{told['id']}.state")
    assert (state["ply"], state["result"], state["scores"]) == (12, told["result"], told["scores"])


@pytest.mark.timeout(600)
async def test_a_wheel_built_from_a_git_url_serves_the_client_and_plays(tmp_path, own_server):
    """It installs the last commit, not the working tree."""
    url = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, url)
    run(UV, "venv", "-q", "-p", sys.executable, tmp_path / "env")
    pins = ("-c", ROOT / "constraints.txt")
    run(
        UV,
        "pip",
        "install",
        "-q",
        "-p",
        tmp_path / "env",
        *pins,
        *tmp_path.glob("*.whl"),
        cwd=tmp_path,
    )

    # One process compiles what the server's ten would otherwise each compile at once.
    services = ", ".join(f"hexzones_{name}.main" for name in SERVICES)
    run(tmp_path / "env" / "bin" / "python", "-c", f"import {services}", cwd=tmp_path)
    server = await own_server("--workers=1", command=[str(tmp_path / "env" / "bin" / "hexzones")])
    assert "Traceback" not in server.output.read_text()
    async with aiohttp.request("GET", f"{server.url}/login") as page:
        assert "/assets/" in await page.text()
    async with aiohttp.request("GET", f"{server.url}/kit/index.json") as index:
        for file in (await index.json()).values():
            async with aiohttp.request("HEAD", file) as answer:
                assert answer.status == 200, file
    assert (await play_with_node(server, "othello"))["result"]["reason"] == "rules"
