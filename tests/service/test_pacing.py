import asyncio

import pytest

from hexzones.protocol.errors import Invalid, Unavailable
from hexzones.service import pacing
from hexzones.service.pacing import AT_ONCE, Pacer


class Burst:
    """Calls that run until they are let go."""

    def __init__(self, size):
        self.started, self.go, self.pacer = [], asyncio.Event(), Pacer()
        self.calls = [asyncio.create_task(self.pacer.run(self.handle, n)) for n in range(size)]

    async def handle(self, number):
        self.started.append(number)
        await self.go.wait()
        return number

    async def finish(self):
        self.go.set()
        return await asyncio.gather(*self.calls, return_exceptions=True)


@pytest.fixture
def long_turns(monkeypatch):
    monkeypatch.setattr(pacing, "TURN_SECONDS", 3600)


async def test_a_burst_starts_by_turns_and_in_order(long_turns):
    burst = Burst(500)
    await asyncio.sleep(0)
    assert burst.started == list(range(AT_ONCE))
    assert await burst.finish() == burst.started == list(range(500))


async def test_slow_calls_hold_up_nobody_and_give_their_turn_back_once(monkeypatch):
    monkeypatch.setattr(pacing, "TURN_SECONDS", 0)
    burst = Burst(3 * AT_ONCE)
    assert await burst.pacer.run(asyncio.sleep, 0, "first to call") == "first to call"
    assert await burst.pacer.run(asyncio.sleep, 0, "behind them") == "behind them"
    await burst.finish()

    monkeypatch.setattr(pacing, "TURN_SECONDS", 3600)
    burst.started.clear()
    burst.go.clear()
    burst.calls = [asyncio.create_task(burst.pacer.run(burst.handle, n)) for n in range(99)]
    await asyncio.sleep(0)
    assert len(burst.started) == AT_ONCE
    await burst.finish()


async def test_a_call_that_fails_gives_its_turn_back(long_turns):
    async def refuse():
        raise Invalid("No.")

    pacer = Pacer()
    for _ in range(AT_ONCE + 1):
        with pytest.raises(Invalid):
            await pacer.run(refuse)


@pytest.mark.parametrize(("limit", "value"), [("WAIT_SECONDS", 0), ("MOST_WAITING", 1)])
async def test_a_call_that_is_refused_never_runs(long_turns, monkeypatch, limit, value):
    monkeypatch.setattr(pacing, limit, value)
    burst = Burst(AT_ONCE + 2)
    with pytest.raises(Unavailable, match="too busy"):
        await burst.calls[-1]
    await burst.finish()
    assert AT_ONCE + 1 not in burst.started
