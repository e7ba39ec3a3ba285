import json
import os
import signal
import socket
import subprocess

import psutil
import pytest

from tests.rig.players import Players, eventually, play_out
from tests.rig.server import CORE, HEXZONES, environment, free_port


def refusal(tmp_path, *arguments, **variables):
    """The one line that `hexzones serve` fails with."""
    ports = ["--port", str(free_port()), "--gateway-port", str(free_port())]
    done = subprocess.run(
        [*HEXZONES, "serve", "--data", str(tmp_path / "data"), *ports, *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr.strip()


@pytest.mark.parametrize("flag", ["--port", "--gateway-port"])
def test_a_port_in_use_is_one_sentence(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use; choose another with {flag}" in refusal(tmp_path, flag, port)


def test_an_unreachable_database_is_one_sentence_without_its_password(tmp_path):
    url = f"mongodb://user:hunter2@127.0.0.1:{free_port()}"
    line = refusal(tmp_path, "--mongo", url, HEXZONES_DATABASE_SECONDS=0.3)
    assert "Cannot reach MongoDB" in line and "hunter2" not in line
    assert "not a MongoDB URL" in refusal(tmp_path, "--mongo", "mongodb://127.0.0.1:port")


def test_a_failed_download_is_one_sentence(tmp_path):
    (tmp_path / "channel").mkdir()
    elsewhere = {"PATH": tmp_path, "XDG_CACHE_HOME": tmp_path, "HEXZONES_MONGOD": ""}
    line = refusal(tmp_path, HEXZONES_CONDA_CHANNEL=(tmp_path / "channel").as_uri(), **elsewhere)
    assert "Could not download MongoDB" in line


def test_an_unwritable_data_folder_is_one_sentence(tmp_path):
    (tmp_path / "data").write_text("a file")
    assert "Cannot write to the data folder" in refusal(tmp_path)


def test_a_data_folder_in_use_is_one_sentence(tmp_path, server):
    assert "in use by another server" in refusal(tmp_path, "--data", server.data)


def test_a_bad_setting_is_one_sentence(tmp_path):
    assert "Bad --workers" in refusal(tmp_path, "--workers", 0)
    assert "Bad HEXZONES_GUESTS" in refusal(tmp_path, HEXZONES_GUESTS="perhaps")


async def test_serve_is_calm_restarts_what_dies_and_leaves_nothing_running(own_server):
    server = await own_server(env=CORE | {"HEXZONES_GUESTS": "false"})
    assert f"Hexzones is ready at {server.url}" in server.output.read_text().splitlines()
    assert "Traceback" not in server.output.read_text()
    processes = json.loads((await server.run("status", "--json")).stdout)["processes"]
    pids = {process["name"]: process["pid"] for process in processes}
    assert set(pids) == {"mongod", "router", "auth", "dispatcher", "worker"}
    assert server.port in [c.laddr.port for c in psutil.Process(pids["router"]).net_connections()]
    assert not psutil.Process(pids["mongod"]).net_connections("inet")
    assert (server.data / "secret").stat().st_mode & 0o077 == 0

    players = Players(server)
    assert not (await (await players.anonymous()).call("catalog"))["guests"]
    with pytest.raises(Exception, match="no guests"):
        await players.guest()
    games = await players.game(clients=[await players.account(), await players.account()])
    with pytest.raises(Exception, match="only to its users"):
        await (await players.anonymous()).call(f"game.{games[0].id}.state")
    for name in ("router", "mongod"):
        os.kill(pids[name], signal.SIGKILL)
    assert (await play_out(games))["result"]
    await eventually(lambda: server.output.read_text().count("starting it again") == 2)
    await players.close()

    server.stop(signal.SIGINT)
    assert server.process.returncode == 0
    assert "No server is running" in (await server.run("status", check=False)).stderr
