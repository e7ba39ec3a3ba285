"""What several routers need, and no server."""

import asyncio
import sys
from types import SimpleNamespace

import pytest

from hexzones.cli.launcher import routers
from hexzones.client.session import Identity, Session
from hexzones.protocol.errors import Unavailable
from hexzones.service.errors import StartError
from hexzones.service.routers.addresses import Addresses
from hexzones.service.routers.copies import Copies
from hexzones.service.settings import Settings
from hexzones_worker import rivals


@pytest.mark.parametrize(
    ("arrivals", "heard"),
    [
        ("Ax Bx Ay By", "x y"),
        ("Ax Ay Bx By", "x y"),
        ("Ax Ax Bx Bx Bx Ax", "x x x"),
        ("Ax Bx By Bz", "x y z"),
        ("Ax Bx Cx Cy Ay", "x y"),
    ],
)
def test_an_event_is_heard_as_often_as_it_was_published(arrivals, heard):
    copies = Copies()
    first = [event for router, event in arrivals.split() if copies.is_first(router, "t", event)]
    assert first == heard.split()


async def test_a_list_may_have_spaces_and_a_name_with_one_address_is_dialled_as_it_is():
    addresses = Addresses("ws://localhost:1, ws://127.0.0.1:2/path,")
    assert await addresses.look_up() == ["ws://localhost:1", "ws://127.0.0.1:2/path"]


@pytest.mark.parametrize(
    ("platform", "settings", "words"),
    [
        ("darwin", {"routers": 2}, "Only Linux .* HEXZONES_ROUTER_PORTS"),
        ("linux", {"routers": 3, "router_ports": "9001"}, "2 with --routers 3"),
        ("linux", {"routers": 2, "router_ports": "8080"}, "8080 is given twice"),
    ],
)
def test_routers_that_cannot_get_their_ports_are_refused(monkeypatch, platform, settings, words):
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(StartError, match=words):
        routers.check(Settings(**settings))


async def test_a_balancer_that_hangs_up_is_noticed_without_waiting_for_a_deadline():
    async with await asyncio.start_server(lambda _, to: to.close(), "127.0.0.1", 0) as balancer:
        url = f"ws://127.0.0.1:{balancer.sockets[0].getsockname()[1]}"
        with pytest.raises(Unavailable, match="Cannot reach"):
            await Session.open(url, "hexzones", Identity())


@pytest.mark.parametrize(
    ("are_several", "longest"), [(True, [0.1, 0.2, 0.4, 0.8, 1.6, 1.6]), (False, [])]
)
async def test_a_worker_that_keeps_losing_a_game_waits_ever_longer_to_take_it_back(
    monkeypatch, are_several, longest
):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(rivals, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(rivals, "random", SimpleNamespace(uniform=max))
    link = SimpleNamespace(are_several=are_several)
    host = SimpleNamespace(link=link, settings=Settings(), every=lambda *_: None)
    worker = rivals.Rivals(SimpleNamespace(host=host), {})
    for _ in range(7):
        worker.lost("contested")
        await worker.back_off("contested")
        await worker.back_off("another")
    assert pauses == pytest.approx(longest)
