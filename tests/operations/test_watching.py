"""What an operator sees of a server, in health and while parts of it are away."""

import asyncio
import json
import os
import signal
import time
from collections import Counter
from ipaddress import ip_network

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from hexzones.client import Client
from hexzones.protocol.errors import CallError, NotYourTurn, Unavailable
from hexzones.service.addresses import client_address
from tests.rig.players import PASSWORD, eventually, new_name, play_moves
from tests.rig.raw import raw_session
from tests.rig.server import module_server

server = module_server(
    "--no-rate-limits", apart="dispatcher", log_level="debug", sweep_seconds=3600
)


@pytest.fixture(autouse=True)
async def whole_server(server):
    async def both_workers_answer():
        async with aiohttp.request("GET", f"{server.url}/metrics") as response:
            return (await response.text()).count("\nhexzones_games{") == 2

    await server.healthy()
    await eventually(both_workers_answer)


async def health(server):
    async with aiohttp.request("GET", f"{server.url}/healthz") as response:
        return response.status, await response.json()


async def metrics(server):
    """Each sample summed over the processes, under its name and any label of its own."""
    async with aiohttp.request("GET", f"{server.url}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    totals = Counter()
    for name, labels, value, *_ in (sample for family in families for sample in family.samples):
        own = [text for label, text in labels.items() if label not in ("service", "replica")]
        totals[" ".join([name, *own])] += value
    return totals


async def test_metrics_count_games_moves_latencies_connections_and_refusals(players, server):
    before, games = await metrics(server), await players.game()
    await play_moves(games, "a1", "b2", "c3")
    with pytest.raises(NotYourTurn):
        await games[0].play("a2")
    grown = await metrics(server) - before
    assert grown["hexzones_games"] == grown["hexzones_refusals_total not_your_turn"] == 1
    assert grown["hexzones_move_seconds_count"] == 3 < grown["hexzones_write_seconds_count"]
    assert grown["hexzones_move_seconds_sum"] > 0 and grown["hexzones_write_seconds_sum"] > 0
    assert grown["hexzones_connections player"] == 2


async def test_healthz_names_the_service_that_does_not_answer(server):
    all_well = {"auth": True, "dispatcher": True, "worker": True}
    assert await health(server) == (200, {"ok": True, "services": all_well})
    with server.frozen("dispatcher"):
        status, answer = await health(server)
    assert (status, answer) == (503, {"ok": False, "services": all_well | {"dispatcher": False}})


async def test_without_the_database_callers_are_refused_and_no_clock_or_board_moves(
    players, server
):
    """The outage is longer than the time that the player has for the move."""
    clients, anonymous = await players.guests(2), await players.anonymous()
    games = x, o = await players.game(clients=clients, clock={"perMove": 5})
    await play_moves(games, "a1", "b2")
    with server.frozen("mongod"):
        began = time.monotonic()
        while time.monotonic() - began < 5:
            status, *refusals = await asyncio.gather(
                health(server),
                clients[0].call_once(f"game.{x.id}.play", "c3", 2),
                clients[1].call_once("lobby.list"),
                anonymous.call_once("auth.guest", "Late"),
                return_exceptions=True,
            )
            assert status[0] == 503
            for refusal in refusals:  # The server's own answer, not the client giving up.
                assert isinstance(refusal, Unavailable) and "in time" not in str(refusal)
        assert x.state["ply"] == o.state["ply"] == 2
    await x.play("c3", 2)
    assert (await o.play("a2", 3))["status"] == "running"


async def test_a_worker_that_is_told_to_stop_hands_its_games_over(players, server):
    """With nobody calling and no sweep due, and before the worker is started again."""
    tables = await asyncio.gather(*(players.game(clock={"initial": 600}) for _ in range(6)))
    database, (leaving, _) = server.database(), server.pids("worker")

    async def owners():
        ids = [f"{game.id}:{game.state['seq']:08}" for game, _ in tables]
        return {event["w"] async for event in database.events.find({"_id": {"$in": ids}})}

    async def one_owner():
        return len(left := await owners()) == 1 and left

    before = await owners()
    assert len(before) == 2
    server.process.send_signal(signal.SIGSTOP)
    try:
        os.kill(leaving, signal.SIGTERM)
        assert await eventually(one_owner) < before
        for games in tables:
            await play_moves(games, "a1")
    finally:
        server.process.send_signal(signal.SIGCONT)
        await database.client.close()
    await eventually(lambda: "worker ended with status 0" in server.output.read_text())


async def test_a_forwarded_address_is_ignored_unless_the_proxy_is_trusted(players, server):
    async with raw_session(server, headers={"X-Forwarded-For": "192.0.2.7"}) as session:
        known = await (await players.service()).call("internal.router.session", session.greeting[1])
    assert known["address"] == "127.0.0.1"


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("198.51.100.1", "192.0.2.7", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "203.0.113.9, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1"),
        ("10.0.0.1", None, "10.0.0.1"),
        ("::ffff:10.0.0.1", "2001:db8::5", "2001:db8::/64"),
    ],
)
def test_the_address_is_the_nearest_hop_that_is_not_trusted(peer, forwarded_for, address):
    assert client_address(peer, forwarded_for, [ip_network("10.0.0.0/8")]) == address


async def test_no_log_holds_a_password_or_a_token_even_at_level_debug(players, server):
    name, partner = new_name(), await players.partner()
    user, wrong = await players.account(name), "a mistyped password"
    await players.game(clients=[user, await players.guest()], password="open sesame")
    for attempt in (
        Client.login(server.url, name, wrong),
        Client(server.url, "someone-else", user.token).connect(),
        Client(server.url, user.id, wrong).connect(),
        user.call("auth.login", name, wrong, extra=PASSWORD),
        user.call("auth.login", name, [wrong]),
        user.call_once("auth.nothing", password=wrong),
        user.call("internal.auth.password", name, wrong),
    ):
        with pytest.raises(CallError):
            await attempt
    for text in (f'[48, 1, 0, "x", [], {{"password": "{wrong}"}}]', f'[48, 1, {{}}, "{wrong}'):
        async with raw_session(server, user.id, user.token) as session:
            await session.socket.send_str(text)
            await session.receive()
    await user.call("auth.logout")
    router_log = server.data / "logs" / "router.log"
    await eventually(lambda: "JSONDecodeError" in router_log.read_text())

    logged = "".join(path.read_text() for path in (server.output, *server.data.glob("logs/*")))
    secret = server.settings.secret.get_secret_value()
    hidden = PASSWORD, wrong, "open sesame", user.token, partner.token, secret
    assert [line for line in logged.splitlines() if any(text in line for text in hidden)] == []
    lines = server.logs() + [json.loads(line) for line in router_log.read_text().split("\n")[:-1]]
    assert {line["service"] for line in lines} == {"router", "auth", "dispatcher", "worker"}
    assert all({"time", "level", "pid", "message"} <= set(line) for line in lines)
