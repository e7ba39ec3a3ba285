"""Messages out of turn end their own connection, and touch nobody else."""

import asyncio

import pytest

from tests.rig import raw
from tests.rig.players import PASSWORD, eventually, new_name
from tests.rig.raw import raw_session

GOODBYE, CANCEL, INVOCATION, YIELD, UNREGISTER = 6, 49, 68, 70, 66
ROLES = {"roles": {"caller": {}}}


@pytest.mark.parametrize(
    "message",
    [
        [raw.ERROR, INVOCATION, 1, {}, "net.hexzones.error.illegal_move", ["forged"]],
        [YIELD, 1, {}],
        [UNREGISTER, 1, 1],
        [raw.HELLO, "hexzones", ROLES],
        [raw.AUTHENTICATE, "ticket", {}],
    ],
)
async def test_only_a_service_answers_calls(players, server, message):
    user = await players.guest()
    for identity in ((), (user.id, user.token)):
        async with raw_session(server, *identity) as session:
            await session.send(*message)
            assert await session.receive() is None
            assert session.socket.close_code == 1002


async def test_a_connection_has_one_try_at_a_ticket(players, server):
    user = await players.guest()
    async with raw_session(server, user.id, "wrong") as session:
        assert session.greeting[0] == raw.ABORT
        await session.send(raw.AUTHENTICATE, user.token, {})
        assert await session.receive() is None


async def test_authenticating_twice_leaves_no_session_behind(players, server):
    user, service = await players.guest(), await players.service()
    await user.close()
    async with raw_session(server) as session:
        await session.send(GOODBYE, {}, "wamp.close.normal")
        await session.receive()
        hello = ROLES | {"authmethods": ["ticket"], "authid": user.id}
        await session.send(raw.HELLO, "hexzones", hello)
        assert (await session.receive())[0] == raw.CHALLENGE
        for _ in range(2):
            await session.send(raw.AUTHENTICATE, user.token, {})
        while await session.receive():
            pass

    async def is_offline():
        return user.id not in (await service.call("internal.router.online"))["users"]

    await eventually(is_offline)


async def test_a_connection_joins_ten_times_at_most(server):
    async with raw_session(server) as session:
        joins = 0
        while session.greeting:
            joins += 1
            await session.send(GOODBYE, {}, "wamp.close.normal")
            await session.receive()
            await session.send(raw.HELLO, "hexzones", ROLES)
            session.greeting = await session.receive()
    assert joins == 10


async def test_a_cancelled_call_is_still_answered(server):
    async with raw_session(server) as session:
        await session.send(raw.CALL, 1, {}, "net.hexzones.auth.register", [new_name(), PASSWORD])
        await session.send(CANCEL, 1, {"mode": "killnowait"})
        assert (await session.receive())[:2] == [raw.RESULT, 1]


async def test_a_caller_that_cannot_be_told_of_a_timeout_gets_its_answer(players, server):
    async def slow(call):
        await asyncio.sleep(2.5)
        return {}

    name, user, service = new_name(), await players.guest(), await players.service()
    await service.session.register(f"net.hexzones.{name}", "exact", slow, shared=False)
    async with raw_session(server, user.id, user.token) as session:
        assert await session.call(name, timeout=1) == {}
