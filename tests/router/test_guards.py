import asyncio

import aiohttp
import pytest

from hexzones.protocol.errors import Invalid
from tests.rig import raw
from tests.rig.players import new_name, play_out
from tests.rig.raw import raw_session


async def test_nobody_acts_as_anyone_else(players, server):
    victim, opponent, forger = await players.guests(3)
    game, _ = await players.game(clients=[victim, opponent])
    async with raw_session(server, forger.id, forger.token) as session:
        for authid, role in ((victim.id, "player"), ("service", "service")):
            claim = [{"session": 1, "authid": authid, "authrole": role}]
            assert (await session.call("auth.me", forward_for=claim))["id"] == forger.id
            for action in ("resign", "end"):
                assert (
                    await session.call(f"game.{game.id}.{action}", forward_for=claim) == "forbidden"
                )
        assert (
            await session.call(f"game.{game.id}.resign", [], {"asUser": victim.id}) == "forbidden"
        )
    assert (await game.call("state"))["status"] == "running"


async def test_a_client_that_goes_on_after_logout_is_refused_and_then_cut_off(players, server):
    user = await players.guest()
    async with raw_session(server, user.id, user.token) as session:
        await session.call("auth.logout")
        answer = await session.ask(raw.CALL, {}, "lobby.create", ["dots"])
        if answer is not None:
            assert answer[4] == "net.hexzones.error.unauthorized"
            assert await session.receive() is None


async def test_a_connection_that_is_logged_out_gets_the_answers_that_it_is_owed(players):
    name, user, service = new_name(), await players.guest(), await players.service()
    idle = (await players.again(user)).session

    async def outlast_the_idle_tab(call):
        await idle.closed.wait()
        return {"late": True}

    await service.session.register(
        f"net.hexzones.{name}", "exact", outlast_the_idle_tab, shared=False
    )
    answers = await asyncio.gather(user.call_once(name), user.call_once("auth.logout"))
    assert answers[0] == {"late": True}
    await user.ended()


async def test_a_player_may_not_register_publish_or_reach_inside(players, server):
    user = await players.guest()
    async with raw_session(server, user.id, user.token, authrole="service") as session:
        assert session.greeting[2]["authrole"] == "player"
        for kind, options, uri in (
            (raw.REGISTER, {}, "auth.login2"),
            (raw.PUBLISH, {"acknowledge": True}, "lobby.update"),
            (raw.CALL, {}, "internal.router.online"),
            (raw.SUBSCRIBE, {}, "internal.presence"),
        ):
            assert (await session.ask(kind, options, uri))[4] == "wamp.error.not_authorized"
        await session.send(raw.CALL, 99, {}, "wamp.session.list")
        assert (await session.receive())[4] == "wamp.error.not_authorized"


async def test_the_deployments_secret_opens_nothing_on_the_public_port(server):
    async with raw_session(server, "service", server.settings.secret.get_secret_value()) as session:
        assert session.greeting[0] == raw.ABORT


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    "value", [2**70, -(2**70), "\ud800", {"\ud800": 1}, nested(50), "\0AAAA", " \0"]
)
async def test_what_a_service_could_not_read_is_invalid(server, value):
    async with raw_session(server) as session:
        assert await session.call("auth.guest", [value]) == "invalid"
        assert "games" in await session.call("catalog", timeout=2**70)


async def test_a_hello_that_a_service_could_not_read_still_gets_its_answer(players, server):
    user = await players.guest()
    async with raw_session(server, user.id, user.token, authextra={"n": 2**70}) as session:
        assert session.greeting[0] == raw.WELCOME
    async with raw_session(server, user.id, "\u00e9" * 500) as session:
        assert session.greeting[2] == "net.hexzones.error.unauthorized"


async def test_two_pending_calls_under_one_id_end_only_that_connection(players, server):
    async with raw_session(server) as session:
        for _ in range(2):
            await session.send(raw.CALL, 7, {}, "net.hexzones.auth.register", ["Twice", "password"])
        await session.send(raw.CALL, 7, {}, "net.hexzones.catalog")
        while await session.receive() is not None:
            pass
    assert (await play_out(await players.game()))["status"] == "over"


async def test_a_message_over_64_kib_ends_the_connection_and_names_the_limit(players, server):
    async with raw_session(server) as session:
        await session.send(raw.CALL, 1, {}, "net.hexzones.auth.guest", ["x" * 65536])
        frame = await session.socket.receive()
        assert (frame.type, frame.data) == (aiohttp.WSMsgType.CLOSE, 1009)
        assert "65536" in frame.extra
    with pytest.raises(Invalid, match="64 KiB"):
        await (await players.anonymous()).call("auth.guest", "x" * 65536)


async def test_a_result_may_be_larger_than_a_request(players):
    x, o = await players.game()
    await asyncio.gather(*(seat.call("chat", text="\U0001f600" * 500) for seat in [x, o] * 20))
    assert len(str(await x.call("history")).encode()) > 65536


@pytest.mark.parametrize("protocol", ["wamp.2.json", "wamp.2.msgpack", "wamp.2.cbor"])
async def test_each_serializer_is_offered(server, protocol):
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(server.ws_url, protocols=[protocol]) as ws,
    ):
        assert ws.protocol == protocol


@pytest.mark.parametrize(
    ("serializer", "opening"), [("json", "["), ("msgpack", b"\x91"), ("cbor", b"\x81")]
)
async def test_endless_nesting_ends_only_its_own_connection(server, serializer, opening):
    async with (
        raw_session(server) as bystander,
        aiohttp.ClientSession() as http,
        http.ws_connect(server.ws_url, protocols=[f"wamp.2.{serializer}"]) as socket,
    ):
        await (socket.send_str if serializer == "json" else socket.send_bytes)(opening * 65_000)
        assert (await socket.receive()).type == aiohttp.WSMsgType.CLOSE
        assert await bystander.call("ping") == {}
