"""Engine.IO on the wire, at the gateway's port and through the router's."""

import asyncio
import json
import random
from contextlib import suppress

import aiohttp
import pytest

from hexzones.service.addresses import vouched_address, voucher
from tests.rig.players import eventually


@pytest.fixture(params=["gateway_url", "url"])
async def http(server, request):
    async with aiohttp.ClientSession(getattr(server, request.param)) as http:
        yield http


def path(version=3, transport="polling", **query):
    return f"/socket.io/?EIO={version}&transport={transport}" + "".join(
        f"&{name}={value}" for name, value in query.items()
    )


async def get(http, url):
    async with http.get(url) as response:
        assert response.status == 200
        return await response.read()


async def post(http, url, body):
    async with http.post(url, data=body) as response:
        return response.status


async def handshake(http, version=3):
    body = await get(http, path(version, b64=1))
    return json.loads(body[body.index(b"{") :])["sid"]


def binary(packet):
    return bytes([0, *map(int, str(len(packet))), 255]) + packet


def signin(club, name):
    return "42" + json.dumps(
        ["signin", {"user_name": name, "tournament_id": club.league["number"]}]
    )


async def test_a_client_without_b64_is_spoken_to_in_binary_payloads(http, hall):
    body = await get(http, path())
    terms = json.loads(body[body.index(b"{") :])
    assert body == binary(body[body.index(b"0{") :])
    assert terms["upgrades"] == ["websocket"]
    assert (terms["pingInterval"], terms["pingTimeout"]) == (25_000, 60_000)
    url = path(sid=terms["sid"])
    assert await get(http, url) == binary(b"40")
    assert await post(http, url, binary(b"2") + binary(b'427["unknown"]')) == 200
    assert await get(http, url) == binary(b"3") + binary(b"437[]")
    await post(http, url, binary(signin(await hall.league(), "Amber").encode()))
    assert (await get(http, url)).startswith(binary(b'42["ok_signin"]'))
    await post(http, url, binary(b"1"))
    assert await post(http, url, binary(b"2")) == 400


async def test_engine_3_starts_on_a_websocket_too(http, hall):
    async with http.ws_connect(path(transport="websocket")) as socket:
        assert json.loads((await socket.receive_str())[1:])["upgrades"] == []
        assert await socket.receive_str() == "40"
        await socket.send_str("40/chat")
        assert await socket.receive_str() == '44/chat,"Invalid namespace"'
        await socket.send_str(signin(await hall.league(), "Amber"))
        assert await socket.receive_str() == '42["ok_signin"]'


async def test_an_upgrade_loses_no_packet_and_a_failed_one_leaves_polling(http):
    sid = await handshake(http)
    polling, upgrade = path(b64=1, sid=sid), path(transport="websocket", sid=sid)
    for last in ("nonsense", "5"):
        async with http.ws_connect(upgrade) as socket:
            await socket.send_str("2probe")
            assert await socket.receive_str() == "3probe"
            await post(http, polling, "1:2")
            assert await get(http, polling) == b"1:6"
            await socket.send_str(last)
            if last == "5":
                assert await socket.receive_str() == "3"
            else:
                assert (await socket.receive()).type == aiohttp.WSMsgType.CLOSE
                assert await get(http, polling) == b"2:401:3"


@pytest.mark.parametrize(
    "url",
    [
        "/socket.io/",
        path(2),
        path(transport="flash"),
        path(transport="websocket"),
        path(sid="unknown"),
        path(4, sid="unknown"),
        path(4, transport="websocket"),
    ],
)
async def test_a_request_that_is_no_engine_io_gets_a_400(http, url):
    async with http.get(url) as response:
        assert response.status == 400


async def test_an_oversized_message_is_refused(http):
    assert await post(http, path(sid=await handshake(http)), "70000:" + "4" * 70_000) == 413
    assert await post(http, path(4, sid=await handshake(http, 4)), "4" * 70_000) in (400, 413)


@pytest.mark.parametrize("version", [3, 4])
async def test_a_bot_that_dies_in_a_long_poll_is_missed_long_before_a_ping(http, hall, version):
    club, url = await hall.league(), path(version, sid=await handshake(http, version))
    text = signin(club, "Amber")
    await post(http, url, f"{len(text)}:{text}" if version == 3 else f"40\x1e{text}")
    await club.until(lambda league: league["standings"])

    async def is_dropped_after_a_poll():
        """A poll may be answered just before it is cut off, so one need not be enough."""
        with suppress(TimeoutError, aiohttp.ClientError):
            async with asyncio.timeout(0.5), http.get(url) as response:
                await response.read()
        return not (await club.call("state"))["standings"]

    await eventually(is_dropped_after_a_poll, 60)  # A missed ping shows after 85 s.


async def test_engine_4_takes_a_long_post_and_answers_16_packets_a_poll_in_order(http):
    url, acks = path(4, sid=await handshake(http, 4)), []
    asked = [f'42{number}["nothing"]' for number in range(40)]
    assert await post(http, url, "\x1e".join(["40", *asked])) == 200

    while len(acks) < 40:
        packets = (await get(http, url)).decode().split("\x1e")
        assert len(packets) <= 16
        acks += [packet for packet in packets if packet.startswith("43")]

    assert acks == [f"43{number}[]" for number in range(40)]


async def test_a_client_that_never_reads_is_dropped(http):
    url = path(sid=await handshake(http))
    assert await post(http, url, "1:2" * 1000) == 200
    assert await post(http, url, "1:2") == 400


@pytest.mark.parametrize("version", [3, 4])
async def test_a_page_on_another_origin_may_connect(http, version):
    origin = {"Origin": "http://localhost:5173"}
    async with http.get(path(version), headers=origin) as response:
        assert response.headers["Access-Control-Allow-Origin"] == origin["Origin"]


@pytest.mark.parametrize("version", [3, 4])
async def test_nonsense_disturbs_nobody(http, hall, version):
    log = hall.server.data / "logs" / "gateway.log"
    earlier = log.read_text()
    _, first, second = await hall.duel()
    rng = random.Random(version)
    heads = ["", "4", "40", "42", "42", "42", "421", "43", "451-", "b", "2", "9", "é"]
    events = ["signin", "play", "player_ready", "unstuck_game", "connect", "*", 7, None, [], {}]
    values = [None, 7, "x", [], {"user_name": []}, {"tournament_id": 1e308, "user_name": "x"}]
    for _ in range(15):
        texts = [
            rng.choice(heads) + json.dumps([rng.choice(events), rng.choice(values)])[:cut]
            for cut in rng.choices([0, 5, None, None, None], k=10)
        ]
        with suppress(aiohttp.ClientError, ConnectionError):
            async with http.ws_connect(path(version, "websocket")) as socket:
                for text in ["40", *texts]:
                    await socket.send_str(text)
                await socket.send_bytes(rng.randbytes(5))
        url = path(version, sid=await handshake(http, version))
        framed = [f"{len(text)}:{text}" for text in texts]
        body = "".join(framed) if version == 3 else "\x1e".join(["40", *texts])
        for each in (body, rng.randbytes(20)):
            assert await post(http, url, each) in (200, 400)
    await first.play(await first.next("ready"), 37)
    assert (await second.next("ready"))["movementNumber"] == 1
    logged = log.read_text().removeprefix(earlier)
    assert "Traceback" not in logged, logged[-3000:]


def test_only_the_router_can_say_whose_request_it_relays():
    assert vouched_address(voucher("192.0.2.7", "secret"), "secret") == "192.0.2.7"
    other = voucher("192.0.2.7", "secret").replace(".7", ".8")
    for forged in (None, "", "192.0.2.7", "é", other, voucher("192.0.2.7", "guess")):
        assert vouched_address(forged, "secret") is None
