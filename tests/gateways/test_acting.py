import asyncio

import pytest

from hexzones.client.session import Invocation
from hexzones.protocol.errors import Forbidden, NotFound
from hexzones_gateway.acting import Actors
from hexzones_gateway.hexammon.calls import Calls
from tests.gateways.stand_in import StandIn, settled


async def test_a_server_without_guests_takes_none_through_a_gateway():
    with pytest.raises(Forbidden, match="no guests"):
        await Actors(StandIn(guests=False)).guest("reversi", "key", "Ann", "10.0.0.1")


@pytest.mark.parametrize("is_renewing", [False, True])
async def test_a_request_just_after_a_socket_has_closed_keeps_its_whole_lease(is_renewing):
    leases, delays, stored = [], [], asyncio.Event()

    async def set_presence(_, users, seconds):
        if delays:
            await delays.pop().wait()
        leases.append(seconds)

    actors = Actors(host := StandIn(set_presence))
    await actors.arrive("ann")
    if is_renewing:
        delays.append(stored)
        host.spawn(host.chores[0]())
        await settled()

    polling = asyncio.create_task(actors.polled("ann"))
    actors.depart("ann")
    await settled()
    stored.set()
    await asyncio.gather(polling, *host.tasks)

    assert leases[-1] == 600


async def test_nobody_elses_calls_hold_up_a_hexammon_player():
    async def answer(_, asUser, **arguments):
        if asUser == "stranger":
            await asyncio.Future()
        raise NotFound("This call has reached the game.")

    def replenish(user):
        call = Invocation("net.hexammon.game.1.replenish", ["1.1"], {}, 1, user, "player")
        return asyncio.create_task(calls.answer(call))

    calls = Calls(host := StandIn(answer), Actors(host))
    strangers, own = replenish("stranger"), replenish("ann")
    await settled()
    strangers.cancel()

    assert isinstance(own.exception(), NotFound)
