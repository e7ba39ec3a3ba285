"""When a process fails, its operator is told why."""

import asyncio
import json
import os
import signal
import sys
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from pymongo.errors import ConfigurationError, OperationFailure

from hexzones.cli.launcher import launch
from hexzones.cli.launcher.causes import cause_of_exit
from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.cli.status import status
from hexzones.service.errors import StartError
from hexzones.service.store import durable, explain
from tests.rig.players import eventually


def mongod_says(severity, text, **details):
    return json.dumps({"s": severity, "msg": text, "attr": details})


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.lock = folder.claim()
    yield folder
    os.close(folder.lock)


@asynccontextmanager
async def supervising(folder, script):
    starts = []
    supervisor = Supervisor(folder.lock, scratch_folder(), lambda: starts.append(time.monotonic()))
    supervisor.add(Child("mongod", ["sh", "-c", script], os.environ, folder.logs / "mongod.log"))
    try:
        yield supervisor, starts
    finally:
        await supervisor.stop()


@pytest.mark.parametrize(
    ("code", "lines", "cause"),
    [
        (1, ["{}", "hexzones: Port 80 is in use."], "Port 80 is in use"),
        (1, ["Traceback:", "  import chess", "ImportError: no chess"], "ImportError: no chess"),
        (1, ['{"level": "error", "message": "No realm"}', '{"level": "info"}'], "No realm"),
        (1, ["OSError: mongodb://ann:hunter2@db"], "OSError: mongodb://ann:***@db"),
        (2, ["Unknown option --x", "try 'mongod --help' for more"], "Unknown option --x"),
        (
            62,
            [
                mongod_says("I", "Starting"),
                mongod_says("F", "Wrong version", error="the files are from 4.2"),
                mongod_says("F", "Aborting"),
            ],
            "Wrong version: the files are from 4.2",
        ),
        (-6, [mongod_says("E", "WiredTiger", message="No space left on device")], "data is full"),
        (-signal.SIGILL, [], "needs AVX on x86-64"),
        (-signal.SIGKILL, ["an old warning"], "for lack of memory"),
        (3, [], "it logged no reason"),
    ],
)
def test_the_cause_comes_from_this_runs_part_of_the_log(folder, code, lines, cause):
    earlier, log = "hexzones: An earlier run's fault.\n", folder.logs / "child.log"
    log.write_text(earlier + "\n".join(lines))
    assert cause_of_exit(code, log, len(earlier)).endswith(cause)


async def test_a_child_that_does_not_start_is_one_sentence_with_its_cause(folder):
    async with supervising(folder, f"exec {sys.executable} -Sc 'import chess9'") as (supervisor, _):
        with pytest.raises(StartError, match=r"mongod did not start: .*No module named 'chess9'"):
            await supervisor.failure


async def test_a_child_that_keeps_aborting_is_reported_once_and_started_ever_later(folder, capsys):
    script = "ulimit -c 0; echo No space left on device; kill -ABRT $$"
    async with supervising(folder, script) as (supervisor, starts):
        supervisor.ready = True
        await eventually(lambda: len(starts) >= 3)
    assert starts[1] - starts[0] >= 0.25 and starts[2] - starts[1] >= 0.75
    assert capsys.readouterr().out == (
        f"mongod ended with signal 6 (the disk that holds {folder.path} is full); "
        "starting it again.\n"
    )


async def test_status_shows_what_is_down_and_catches_up_after_a_full_disk(folder, capsys):
    facts = {"url": "http://127.0.0.1:8080", "environment": {}}
    ended = await asyncio.create_subprocess_exec("true")
    await ended.wait()
    folder.record_server(facts | {"processes": [{"name": "mongod", "pid": ended.pid}]})
    status(folder.path)
    assert "mongod      not running" in capsys.readouterr().out

    draft, changed = folder.path / "server.new", asyncio.Event()
    draft.mkdir()  # Writing now fails, as on a full disk.
    changed.set()
    children = [Child("mongod", [], {}, folder.logs, SimpleNamespace(pid=os.getpid()))]
    recording = asyncio.create_task(launch._keep_record(folder, facts, children, changed))
    await asyncio.sleep(0)
    draft.rmdir()
    await eventually(lambda: not changed.is_set())
    recording.cancel()
    status(folder.path)
    assert f"mongod      {os.getpid()}" in capsys.readouterr().out


@pytest.mark.parametrize("content", [b"", b"short", b"\0" * 64, b"\xff\xfe" * 32])
def test_a_damaged_secret_is_named(folder, content):
    (folder.path / "secret").write_bytes(content)
    with pytest.raises(StartError, match="secret is damaged; delete it"):
        folder.secret()


@pytest.mark.parametrize("content", [b"", b'{"url": "ht', b"[]", b"{}", b"\xff"])
def test_a_damaged_record_of_the_server_is_named(folder, content):
    (folder.path / "server.json").write_bytes(content)
    with pytest.raises(StartError, match=r"server\.json is damaged; restart"):
        status(folder.path)


@pytest.mark.parametrize(
    "answer",
    [
        {"maxWireVersion": 13},
        OperationFailure("no such command: 'hello'", 59),
        ConfigurationError("Server at db:27017 reports wire version 8, but this version of …"),
    ],
)
async def test_a_mongodb_that_is_too_old_is_refused(answer):
    async def command(name):
        if isinstance(answer, Exception):
            raise answer
        return answer

    with pytest.raises(StartError, match=r"too old: Hexzones needs 6\.0"):
        await durable(SimpleNamespace(command=command))


def test_too_little_disk_for_an_index_is_told_as_that():
    said = "available disk space of 9 bytes is less than required minimum of 524288000"
    assert explain(OperationFailure(said, 14031)).startswith("MongoDB's disk is too full (avail")
