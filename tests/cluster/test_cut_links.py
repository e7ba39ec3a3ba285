"""Links between services and routers are cut, while the clients keep their connections."""

import asyncio
import socket

import pytest
import pytest_asyncio

from hexzones.client import Link
from hexzones.protocol.errors import Unauthorized
from hexzones.service.routers import backlog
from tests.rig.network import Cable, Network
from tests.rig.players import Inbox, Players, eventually, play_moves
from tests.rig.server import free_port

pytestmark = pytest.mark.asyncio(loop_scope="module")

A, B = 0, 1
SERVICES, WORKER, OTHER_WORKER = 0, 1, 2


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def module_network(tmp_path_factory, shared_server):
    folder, mongo = tmp_path_factory.mktemp("network"), shared_server.settings.mongo
    layout = ["auth", "dispatcher", "gateway"], ["worker"], ["worker"]
    async with Network(folder, mongo, *layout) as network:
        yield network


@pytest_asyncio.fixture(loop_scope="module")
async def network(module_network):
    yield module_network
    await module_network.mend()
    assert [line for line in module_network.logs() if line.get("level") in ("error", None)] == []


@pytest_asyncio.fixture(loop_scope="module")
async def sides(network):
    sides = [Players(door) for door in network.routers]
    yield sides
    for side in sides:
        await side.close()


async def timed_games(sides, count=4):
    """Of the same two players, one at each router. Enough that each worker gets one."""
    clients = [await side.guest() for side in sides]
    clock = {"initial": 600}
    return [await sides[A].game(clients=clients, clock=clock) for _ in range(count)], clients


async def play_all(tables, *moves):
    async with asyncio.timeout(60):
        await asyncio.gather(*(play_moves(games, *moves) for games in tables))


async def is_logged_out(client):
    await asyncio.wait_for(client.ended(), 60)
    return isinstance(client.failure, Unauthorized)


def part(network):
    """Leaves one worker alone with router B, and all the other services with A."""
    network.cables[SERVICES][B].cut()
    network.cables[WORKER][B].cut()
    network.cables[OTHER_WORKER][A].cut()


@pytest.mark.parametrize("workers", [[WORKER], [WORKER, OTHER_WORKER]], ids=["owner", "all"])
async def test_games_go_on_at_a_router_that_workers_cannot_reach(network, sides, workers):
    tables, clients = await timed_games(sides)
    session = clients[B].session
    for worker in workers:
        network.cables[worker][B].cut()
    await play_all(tables, "a1", "b1")
    assert await network.links("detour") >= 1
    await network.mend()
    await play_all(tables, "a2", "b2", "a3")
    assert clients[B].session is session
    assert [games[B].state["result"]["winner"] for games in tables] == [0] * len(tables)


async def test_an_update_that_a_silent_link_lost_is_sent_again(network, sides):
    tables, _ = await timed_games(sides)
    for worker in (WORKER, OTHER_WORKER):
        network.cables[worker][B].silence()
    for games in tables:
        await games[A].play("a1")
    assert 0 in [games[B].state["ply"] for games in tables]
    await network.mend()
    async with asyncio.timeout(60):
        for games in tables:
            await games[B].until(lambda state: state["ply"] == 1)


async def test_a_router_cut_off_from_auth_lobby_and_gateway_still_has_them_all(network, sides):
    banned = await sides[B].account()
    network.cables[SERVICES][B].cut()
    await (await sides[A].service()).call("internal.auth.ban", username=banned.id)
    assert await is_logged_out(banned)

    clients = await sides[B].guests(2)
    games = await sides[B].game("hexammon", clients)
    link = Link(sides[B].server.url, clients[0].identity, realm="hexammon")
    action, *arguments = games[0].state["legal"][0].split()
    await (
        sides[B]
        .keep(await link.connect())
        .call(f"net.hexammon.game.{games[0].id}.{action}", *arguments)
    )
    await games[1].until(lambda state: state["ply"] == 1)


async def test_a_hexammon_update_reaches_a_router_once_the_gateway_is_back_there(network, sides):
    clients = await sides[A].guests(2)
    games, heard = await sides[A].game("hexammon", clients), [Inbox(), Inbox()]
    for side, inbox in zip(sides, heard, strict=True):
        link = Link(side.server.url, clients[0].identity, realm="hexammon")
        side.keep(await link.connect())
        await link.subscribe(f"net.hexammon.game.{games[0].id}.update", inbox)
    part(network)
    await games[0].play(games[0].state["legal"][0])
    told = await heard[A].first()
    await network.mend()
    assert await heard[B].first() == told


async def test_a_logout_reaches_a_router_that_no_service_could_tell(network, sides):
    user = await sides[A].guest()
    elsewhere = await sides[B].again(user)
    part(network)
    await user.call("auth.logout")
    assert await is_logged_out(user)
    assert elsewhere.connected
    await network.mend()
    assert await is_logged_out(elsewhere)


async def test_two_workers_that_a_partition_parts_keep_one_history(network, sides):
    tables, _ = await timed_games(sides)
    part(network)

    for games in tables:
        await games[B].call("state")  # Each game now has an owner on either side.
        await games[A].play("a1")
    await network.mend()
    async with asyncio.timeout(60):
        for games in tables:
            await games[B].until(lambda state: state["ply"] == 1)
    await play_all(tables, "b1", "a2", "b2", "a3")
    for games in tables:
        moves = (await games[B].call("history"))["moves"]
        assert [move["move"] for move in moves] == ["a1", "b1", "a2", "b2", "a3"]
        assert games[A].state["seq"] < 20, "each change of owner adds an event"


async def test_a_router_that_every_service_has_lost_sends_its_clients_away(network, sides):
    client = await sides[B].guest()
    session = client.session
    for cables in network.cables:
        cables[B].cut()
    await asyncio.wait_for(session.closed.wait(), 60)
    assert [(await door.get("/up"))[0] for door in network.routers] == [200, 503]

    games = await sides[A].game(clock={"perMove": 0.3})
    await play_moves(games, "a1", "b2")
    assert (await games[1].result())["reason"] == "timeout", "clocks run while any router serves"


async def test_a_router_is_joined_once_its_address_is_added_to_the_name(network, monkeypatch):
    port, addresses, look_up = free_port(), ["127.0.0.1"], socket.getaddrinfo

    def with_the_name(host, *rest, **options):
        hosts = addresses if host == "routers.test" else [host]
        return [entry for each in hosts for entry in look_up(each, *rest, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", with_the_name)
    hosts = zip(("127.0.0.1", "127.0.0.2"), network.internal_ports, strict=True)
    cables = [await Cable(target).open(host, port) for host, target in hosts]
    heard = Inbox()
    async with network.as_service(f"ws://routers.test:{port}") as link:
        await link.subscribe("internal.test", heard)
        assert len(link.sessions) == 1
        addresses.append("127.0.0.2")
        await eventually(lambda: link.serving == link.expected == 2)
        for number in (1, 1, 2):
            link.publish("internal.test", {"number": number}, to=[])
        await link.call_each("ping")
        assert [event["number"] for event in heard.events] == [1, 1, 2]
    for cable in cables:
        cable.close()


async def test_clients_start_over_at_a_router_that_missed_more_than_is_kept(network, sides):
    clients = [await side.guest() for side in sides]
    sessions = [client.session for client in clients]
    cable = await Cable(network.internal_ports[B]).open()
    urls = f"ws://127.0.0.1:{network.internal_ports[A]},ws://127.0.0.1:{cable.port}"
    async with network.as_service(urls) as link:
        cable.cut()
        await eventually(lambda: len(link.sessions) == 1)
        for number in range(backlog.MOST_KEPT + 1):
            link.publish("internal.test", {"number": number}, to=[])
        cable.mend()
        await asyncio.wait_for(sessions[B].closed.wait(), 60)
    cable.close()
    assert not sessions[A].closed.is_set()
