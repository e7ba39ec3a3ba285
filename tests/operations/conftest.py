import asyncio
import os
import shutil

import pytest
import rattler

from tests.rig.compose import PATH, Project


@pytest.fixture(scope="session")
def compose_program(pytestconfig):
    """The one on PATH, else conda-forge's."""
    prefix = pytestconfig.cache.mkdir("docker-compose")

    async def fetch():
        channel = os.environ.get("HEXZONES_CONDA_CHANNEL") or "conda-forge"
        records = await rattler.solve([channel], ["docker-compose"])
        await rattler.install(records, prefix, show_progress=False)

    def found():
        return shutil.which("docker-compose", path=f"{PATH}{os.pathsep}{prefix / 'bin'}")

    if not found():
        asyncio.run(fetch())
    return found()


@pytest.fixture
def project(tmp_path, compose_program):
    return Project(tmp_path, compose_program)
