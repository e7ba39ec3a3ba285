"""An idle server stays small and starts quickly by not importing what it does not need yet."""

import json

from tests.rig.players import eventually

HEAVY = {
    *("authlib", "joserfc", "pywebpush", "py_vapid", "requests", "httpx", "bs4", "rattler"),
    *("numpy", "scipy", "pyspiel", "web3", "eth_abi", "xbr", "zlmdb", "flask", "werkzeug"),
}
USERS = {
    "aiohttp": {"gateway"},
    "socketio": {"gateway"},
    "crossbar": {"router"},
    "twisted": {"router"},
    "OpenSSL": {"router"},
    "typer": {"serve"},
    "pymongo": {"auth", "gateway"},
}
"""Packages that only these processes may load. Each process goes by its first argument."""

REPORT_AT_EXIT = """
import atexit, json, pathlib, sys

@atexit.register
def report():
    absent = ("NoneType", "_StandIn")
    loaded = [name for name, module in sys.modules.items() if type(module).__name__ not in absent]
    name = sys.argv[1].partition("=")[0]
    pathlib.Path(__file__).with_name(f"{name}.json").write_text(json.dumps(loaded))
"""


async def test_no_process_of_an_idle_server_loads_a_heavy_library(own_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(REPORT_AT_EXIT)
    server = await own_server("--small", env={"PYTHONPATH": tmp_path, "HEXZONES_APART": "gateway"})
    await eventually(lambda: "first admin" in server.output.read_text())
    server.stop()
    (tmp_path / "admin.json").unlink(missing_ok=True)  # The command that printed that link is gone.
    loaded = {path.stem: set(json.loads(path.read_text())) for path in tmp_path.glob("*.json")}
    assert set(loaded) == {"serve", "router", "auth", "gateway"}
    assert {name: modules & HEAVY for name, modules in loaded.items() if modules & HEAVY} == {}
    assert {lib: {name for name in loaded if lib in loaded[name]} for lib in USERS} == USERS
