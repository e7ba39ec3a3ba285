import asyncio
import json
import subprocess
import sys

import pytest
from prometheus_client import REGISTRY, Gauge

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


STUCK = """
import asyncio, time
from hexzones.service import logs, stalls
from hexzones.service.process import Process

__name__ = "hexzones_chat.main"
stalls._LOOK_SECONDS = 0.02
logs.log_services(["auth", "chat"], "info", {})
process = Process(["auth", "chat"])

async def wait():
    process.started("auth")
    await asyncio.Event().wait()

async def ponder():
    process.started("chat")
    time.sleep(30)

asyncio.run(process.run({"auth": wait, "chat": ponder}))
"""


def test_a_service_that_blocks_its_neighbours_is_named_and_at_last_ends_the_process():
    done = subprocess.run([sys.executable, "-c", STUCK], capture_output=True, text=True)
    *warnings, last = done.stderr.splitlines()
    assert [json.loads(line)["service"] for line in warnings] == ["chat", "chat"]
    assert "in ponder" in json.loads(warnings[-1])["traceback"]
    assert done.returncode == 1
    assert last == "hexzones: chat has held up the process of auth, chat for 0.6 s."
