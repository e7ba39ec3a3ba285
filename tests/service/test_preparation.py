import asyncio
import json
import re
from pathlib import Path
from uuid import uuid4

import pytest
from pymongo.errors import PyMongoError

from hexzones.cli.launcher.readiness import until_healthy
from hexzones.cli.launcher.supervisor import Child
from hexzones.service import preparation
from hexzones.service.errors import StartError
from hexzones.service.store import open_database
from tests.rig.players import eventually
from tests.rig.server import free_port


async def test_preparing_outlasts_the_deadline_and_shows_that_it_is_alive(
    server, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(preparation, "_REPORT_SECONDS", 0.05)
    database = open_database(f"{server.settings.mongo.rpartition('/')[0]}/s{uuid4().hex}", 0.5)
    games, health_file = database["games"], tmp_path / "healthy"
    slow = {"$where": "sleep(700) || true"}

    async def work():
        await games.insert_one({})
        assert await games.find_one(slow)
        await eventually(health_file.exists)

    try:
        await preparation.prepare(database, "Migrating the data", work(), health_file)
        assert re.fullmatch(r"Migrating the data: \d+ s so far", caplog.records[0].getMessage())
        assert caplog.records[0].progress
        with pytest.raises(PyMongoError) as late:
            await games.find_one(slow)
        assert late.value.timeout
    finally:
        await preparation.prepare(database, "", database.client.drop_database(database.name))
        await database.client.close()


def test_every_service_builds_its_indexes_without_the_deadline():
    sources = (Path(__file__).parents[2] / "services").rglob("*.py")
    direct = re.compile(r"await (?!self\._)[\w.]+\.create_index")
    assert [source.name for source in sources if direct.search(source.read_text())] == []


async def test_serve_waits_while_there_is_progress_and_then_says_what_it_waited_for(
    tmp_path, capsys
):
    worker = Child("worker", [], {}, tmp_path / "worker.log")

    def say(message, **fields):
        with worker.log.open("a") as log:
            print(json.dumps({"level": "warning", "message": message, **fields}), file=log)

    waiting = asyncio.create_task(until_healthy(f"http://127.0.0.1:{free_port()}", [worker], 1))
    for step in range(16):  # Each takes a poll of 0.1 s.
        say(f"Building indexes: {step}", progress=True)
        await eventually(lambda n=step: f"worker: Building indexes: {n}" in capsys.readouterr().out)
    say("Waiting for the database")
    with pytest.raises(StartError, match=r"in 1 s \(worker: Waiting for the database\)"):
        await waiting
