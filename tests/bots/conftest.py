import asyncio
from contextlib import suppress

import pytest

from tests.rig.server import HEXZONES, environment


class Command:
    """A running `hexzones bot`. `output` is all that it has printed and that has been read."""

    def __init__(self, process):
        self.process, self.output = process, ""

    async def says(self, text):
        async with asyncio.timeout(120):
            while line := (await self.process.stdout.readline()).decode():
                self.output += line
                if text in line:
                    return line
        raise AssertionError(f"It ended without saying {text!r}:\n{self.output}")

    async def ends(self):
        self.output += (await self.process.stdout.read()).decode()
        return await self.process.wait()


@pytest.fixture
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.syspath_prepend(tmp_path / "work")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
async def run_bot(tmp_path):
    """`await run_bot(*arguments)` starts `hexzones bot` in `tmp_path`."""
    processes = []

    async def start(*arguments):
        process = await asyncio.create_subprocess_exec(
            *(*HEXZONES, "bot", *map(str, arguments)),
            cwd=tmp_path,
            env=environment(XDG_STATE_HOME=tmp_path / "state"),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        processes.append(process)
        return Command(process)

    yield start
    for process in processes:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
