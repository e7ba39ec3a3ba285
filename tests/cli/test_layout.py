"""Which services share a process, and what each keeps to itself there."""

import json
import subprocess
from collections import defaultdict

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from hexzones.cli.launcher.layout import layout
from hexzones.protocol.errors import NotFound, NotYourTurn
from hexzones.service.errors import StartError
from hexzones.service.settings import SERVICES, Settings
from tests.rig.players import Players, play_moves
from tests.rig.server import HEXZONES, environment, free_port

FIVE, SIX = "auth+dispatcher+league+bots+gateway", "+".join(SERVICES)


@pytest.mark.parametrize(
    ("settings", "processes"),
    [
        ({}, [FIVE, "worker", "worker"]),
        ({"small": True}, [SIX]),
        ({"small": True, "workers": 3}, [SIX, "worker", "worker"]),
        ({"replicas": 2, "workers": 1}, [FIVE, "auth+dispatcher+league+bots", "worker"]),
        ({"services": "auth,worker,auth", "workers": 1}, ["auth", "worker"]),
        ({"services": "auth,bots,league", "apart": "bots"}, ["auth+league", "bots"]),
        ({"services": "auth,worker,chat", "small": True}, ["auth+worker", "chat"]),
    ],
)
def test_serve_shares_processes_as_far_as_the_settings_let_it(settings, processes):
    assert ["+".join(names) for _, names in layout(Settings(**settings))] == ["router", *processes]


def test_setting_an_unknown_service_apart_is_refused():
    with pytest.raises(StartError, match="HEXZONES_APART names 'gateways'; it takes auth, "):
        layout(Settings(apart="gateways"))


@pytest.mark.parametrize(
    ("names", "refusal"),
    [
        (["auth", "router"], "The router needs a process of its own"),
        (["auth", "auth"], "auth is named twice"),
        (["auth", "lobby"], "There is no service 'lobby'"),
    ],
)
def test_run_refuses_what_cannot_share_a_process(names, refusal):
    command = [*HEXZONES, "run", *names]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith(f"hexzones: {refusal}")


async def test_in_one_process_each_service_has_its_own_row_log_and_metrics(own_server):
    server = await own_server("--small")
    rows = json.loads((await server.run("status", "--json")).stdout)["processes"]
    assert [row["name"] for row in rows] == ["mongod", "router", *SERVICES]
    assert len({row["pid"] for row in rows}) == 3

    players = Players(server)
    clients = await players.guests(2)
    games = await players.game(clients=clients)
    await play_moves(games, "a1")
    with pytest.raises(NotYourTurn):
        await games[0].play("a2")
    with pytest.raises(NotFound):
        await clients[0].call("auth.user", "nobody")
    await players.close()
    async with aiohttp.request("GET", f"{server.gateway_url}/games/none/events") as refused:
        assert not refused.ok
    async with aiohttp.request("GET", f"{server.url}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    reported = defaultdict(list)
    for name, labels, value, *_ in (sample for family in families for sample in family.samples):
        if labels["service"] != "router":
            reported[labels.get("error", name)].append((labels["service"], value))
    assert reported["not_your_turn"] == reported["hexzones_games"] == [("worker", 1)]
    assert reported["not_found"] == [("auth", 1)]
    assert reported["unauthorized"] == [("gateway", 1)]
    assert sorted(reported["python_info"]) == [(name, 1) for name in sorted(SERVICES)]
    assert [name for name, _ in reported["python_gc_collections_total"]] == [SIX] * 3

    server.stop()
    for name in SERVICES:
        lines = (server.data / "logs" / f"{name}.log").read_text().splitlines()
        said = [(line["service"], line["message"]) for line in map(json.loads, lines)]
        assert {service for service, _ in said} == {name}
        assert said.count((name, "Joined the router")) == 1
    assert (server.data / "logs" / "services.log").read_text() == ""


async def test_a_service_that_cannot_start_is_named_and_ends_its_process(server):
    settings = server.settings
    variables = environment(
        HEXZONES_SECRET=settings.secret.get_secret_value(),
        HEXZONES_MONGO=settings.mongo,
        HEXZONES_ROUTER_URL=f"ws://127.0.0.1:{free_port()}",
        HEXZONES_GATEWAYS="irc",
    )
    command = [*HEXZONES, "run", "auth", "gateway"]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    logged, last = done.stderr.splitlines()[-2:]
    assert done.returncode == 1 and json.loads(logged)["service"] == "gateway"
    assert last.startswith("hexzones: gateway: HEXZONES_GATEWAYS names 'irc'")
