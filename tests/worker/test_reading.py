import asyncio
import time

import pytest

from hexzones.protocol.errors import RateLimited
from hexzones.service import rates
from hexzones_worker.reading import Reader, Reading

GREEDY, OTHER = Reader("player", "greedy"), Reader("player", "other")


def busy(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


async def test_a_reader_waits_for_one_piece_of_anothers_work_however_much_is_queued():
    reading, order = Reading(rates.Limiter(enabled=False)), []
    pages = [reading.each(GREEDY, (order.append(GREEDY) for _ in range(100))) for _ in range(190)]
    await asyncio.gather(*pages, reading.one(OTHER, lambda: order.append(OTHER)))
    assert (order.index(OTHER), len(order)) == (1, 19_001)


async def test_the_event_loop_runs_between_costly_pieces():
    reading, order = Reading(rates.Limiter(enabled=False)), []

    def pieces():
        for _ in range(2):
            busy(0.01)
            asyncio.get_running_loop().call_soon(order.append, "loop")
            yield order.append("piece")

    await reading.each(GREEDY, pieces())
    assert order == ["piece", "loop"] * 2


async def test_a_reader_is_refused_by_the_time_used_and_not_by_the_calls(monkeypatch):
    monkeypatch.setattr(rates, "READING", rates.READING._replace(burst=100))
    reading, service = Reading(rates.Limiter(enabled=True, clock=lambda: 0)), Reader("service", "")
    assert [await reading.one(OTHER, lambda: 1) for _ in range(200)] == [1] * 200
    for reader in (GREEDY, service):
        await reading.one(reader, lambda: busy(0.1))
    with pytest.raises(RateLimited, match="reading games"):
        await reading.one(GREEDY, lambda: 1)
    assert await reading.one(GREEDY, lambda: 1, owed=True) == 1
    assert await reading.one(service, lambda: 1) == await reading.one(OTHER, lambda: 1) == 1
