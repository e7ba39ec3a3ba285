"""Rate limits and floods, on a server that has them on. Each test comes from its own address."""

import asyncio
import socket
from collections import Counter

import psutil
import pytest

from hexzones.protocol.errors import RateLimited
from tests.rig import raw
from tests.rig.players import PASSWORD, eventually, new_id, new_name, play_out
from tests.rig.raw import raw_session
from tests.rig.server import module_server, tuned_and_untuned

limited_server = module_server("--workers=1", trusted_proxies="127.0.0.1", min_password=4)
server = tuned_and_untuned("limited_server")


def from_address(server, number, *identity):
    return raw_session(server, *identity, headers={"X-Forwarded-For": f"192.0.2.{number}"})


async def until_refused(call, at_most):
    """How many calls succeeded, and the sentence that ended them."""
    for done in range(at_most):
        try:
            await call()
        except RateLimited as refusal:
            return done, str(refusal)
    pytest.fail("The limit was never reached.")


async def test_guessing_a_password_is_stopped_without_locking_its_owner_out(players, server):
    name = new_name()
    await players.account(name)
    async with from_address(server, 1) as guesser, from_address(server, 2) as owner:
        answers = [await guesser.call("auth.login", [name, f"guess {n}"]) for n in range(30)]
        assert answers[:20] == ["wrong_password"] * 20
        assert "rate_limited" in answers
        for _ in range(25):
            assert "token" in await owner.call("auth.login", [name, PASSWORD])


async def test_guessing_a_rooms_password_is_stopped(players, server):
    host, guest = await players.guests(2)
    room = await host.call("lobby.create", kind="dots", password="sesame")
    async with from_address(server, 3, guest.id, guest.token) as guesser:
        answers = [await guesser.call("lobby.join", [room["id"], str(n)]) for n in range(30)]
    assert set(answers) == {"wrong_password", "rate_limited"}


async def test_one_address_has_room_for_a_class_but_not_for_a_flood_of_users(server):
    async with from_address(server, 4) as school:
        answers = [await school.call("auth.guest", ["Pupil"]) for _ in range(400)]
    assert all("token" in answer for answer in answers[:300])
    assert "rate_limited" in answers


async def test_rooms_and_chat_are_limited_and_the_answer_names_the_limit(players):
    client = await players.guest()

    async def open_and_close():
        await client.call("lobby.leave", (await client.call("lobby.create", kind="dots"))["id"])

    done, sentence = await until_refused(open_and_close, 200)
    assert done >= 60 and "60 at once" in sentence
    x, _ = await players.game()
    done, sentence = await until_refused(lambda: x.call("chat", text="again"), 200)
    assert done >= 20 and "20 at once" in sentence


@pytest.mark.parametrize(
    ("kind", "uri"), [(raw.CALL, "lobby.list"), (raw.SUBSCRIBE, "game.{}.update")]
)
async def test_a_flood_is_refused_and_other_games_go_on(players, server, kind, uri):
    flooder, games, count = await players.guest(), await players.game("othello"), 3000
    async with raw_session(server, flooder.id, flooder.token) as session:

        async def flood():
            for number in range(1, count + 1):
                await session.send(kind, number, {}, "net.hexzones." + uri.format(number))

        async def answers():
            found = [await session.receive() for _ in range(count)]
            return Counter(m[4] if m[0] == raw.ERROR else "accepted" for m in found)

        _, counted, end = await asyncio.gather(flood(), answers(), play_out(games))
    assert end["status"] == "over"
    assert set(counted) == {"accepted", "net.hexzones.error.rate_limited"}
    assert kind == raw.CALL or counted["accepted"] == 1000


async def test_a_subscriber_that_never_reads_is_dropped_and_the_others_lose_nothing(
    players, server
):
    stalled, listener, service = *await players.guests(2), await players.service()
    router, heard = psutil.Process(server.pids("router")[0]), []
    await listener.subscribe("noise", lambda event: heard.append(len(event)))
    async with raw_session(server, stalled.id, stalled.token) as session:
        await session.ask(raw.SUBSCRIBE, {}, "noise")
        session.socket._conn.transport.pause_reading()
        own = session.socket.get_extra_info("socket")
        own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        port, before = own.getsockname()[1], router.memory_info().rss
        for sent in range(1, 201):
            service.publish("noise", "x" * 500_000, to=None)
            await listener.call("ping")
            await eventually(lambda sent=sent: len(heard) >= sent - 2)
        assert port not in [c.raddr.port for c in router.net_connections() if c.raddr]
        assert router.memory_info().rss - before < 50 * 2**20
    await eventually(lambda: len(heard) == 200)


async def test_crowds_that_come_and_drop_at_once_leave_nothing_behind(players, server):
    """A crowd takes 3 MB or more, which later ones reuse once the collector has made a full run."""
    user, games = await players.guest(), await players.game("othello", clock={"perMove": 600})
    router, sizes = psutil.Process(server.pids("router")[0]), []
    while len(sizes) < 3 or sizes[-1] - sizes[-2] > 2**20:
        assert len(sizes) < 20, f"The router keeps growing: {sizes}"
        crowd = await asyncio.gather(*(players.again(user) for _ in range(300)))
        await asyncio.gather(*(tab.subscribe(f"game.{games[0].id}.update", len) for tab in crowd))
        await asyncio.gather(*(tab.close() for tab in crowd))
        await eventually(lambda: router.num_fds() < 100)
        sizes.append(router.memory_info().rss)
    assert (await play_out(games))["result"]["reason"] == "rules"


async def test_finished_games_are_let_go_by_worker_and_router(players):
    users, service = [user.id for user in await players.guests(2)], await players.service()
    ids = [new_id() for _ in range(200)]

    async def start_and_end(game_id):
        await service.call("lobby.start", game_id, "tictactoe", users)
        await service.call(f"game.{game_id}.resign", asUser=users[0])

    for first in range(0, len(ids), 50):
        await asyncio.gather(*map(start_and_end, ids[first : first + 50]))

    async def all_let_go():
        return await service.call("internal.router.unowned", ids) == ids

    await eventually(all_let_go)
    assert (await service.call(f"game.{ids[0]}.state"))["result"]["winner"] == 1


async def test_guessing_tokens_is_stopped(players, server):
    user, reasons = await players.guest(), []
    while len(reasons) < 500 and "rate_limited" not in reasons:
        async with from_address(server, 5, user.id, "wrong") as guesser:
            reasons.append(guesser.greeting[2].rpartition(".")[2])
    assert reasons[:300] == ["unauthorized"] * 300
    assert reasons[-1] == "rate_limited"
    async with from_address(server, 6, user.id, user.token) as owner:
        assert owner.greeting[0] == raw.WELCOME


async def test_anonymous_readers_are_counted_by_address_however_many_connections_they_open(
    players, server
):
    async def counted_as(call):
        return {"reader": call.authid}

    uri, service, readers = f"game.{new_id()}.state", await players.service(), []
    await service.session.register(f"net.hexzones.{uri}", "exact", counted_as, shared=False)
    for number in (7, 7, 8):
        async with from_address(server, number) as session:
            readers.append((await session.call(uri))["reader"])
    assert readers == ["anonymous-192.0.2.7", "anonymous-192.0.2.7", "anonymous-192.0.2.8"]
