import asyncio
import gc
import threading

import pytest
from prometheus_client import REGISTRY, Gauge

from hexzones.service import stalls
from hexzones.service.errors import StartError
from hexzones.service.process import Process


def test_the_health_file_is_touched_only_while_every_service_is_healthy(tmp_path):
    process, file = Process(["auth", "league"]), tmp_path / "healthy"
    for _ in range(2):
        process.healthy("auth", file)
        process.healthy("auth", file)
        assert not file.exists()
        process.healthy("league", file)
        file.unlink()


def test_a_metric_that_an_outside_service_declares_is_reported_by_it_alone():
    metrics = Process(["auth", "chat"]).metrics
    with metrics.declared_by("chat"):
        gauge = Gauge("chat_rooms", "Open rooms")
    try:
        assert "chat_rooms" in metrics.report("chat")["text"]
        assert "chat_rooms" not in str(metrics.report("auth"))
    finally:
        REGISTRY.unregister(gauge)


async def test_when_one_service_fails_the_others_stop_in_order_and_it_is_named():
    stopped = []

    async def steady():
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            stopped.append("auth")

    async def faulty():
        raise KeyError("room")

    with pytest.raises(StartError, match="chat: KeyError: 'room'"):
        await Process(["auth", "chat"]).run({"auth": steady, "chat": faulty})
    assert stopped == ["auth"]


async def test_a_service_that_blocks_its_neighbours_is_named_with_its_place(monkeypatch, caplog):
    monkeypatch.setattr(stalls, "_LOOK_SECONDS", 0.02)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    process, reported = Process(["auth", "chat"]), threading.Event()

    def notice(record):
        if record.getMessage().startswith("chat has held up the process of auth, chat"):
            reported.set()
        return True

    chat = {"__name__": "hexzones_chat.main", "reported": reported}
    exec("async def ponder():\n    assert reported.wait(30)", chat)
    monkeypatch.setattr(stalls.log, "filters", [notice])

    async def auth():
        process.started("auth")
        process.started("chat")
        await asyncio.Event().wait()

    await process.run({"auth": auth, "chat": chat["ponder"]})
    while not caplog.records:
        await asyncio.sleep(0.01)
    assert "in ponder" in caplog.records[0].traceback
