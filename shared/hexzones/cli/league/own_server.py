"""The server that `hexzones league run` starts when it is given none."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

from hexzones.cli.options import load_settings
from hexzones.service.errors import StartError

_SERVICES = ("auth", "dispatcher", "worker", "league")


def check_installed() -> None:
    if find_spec("hexzones.cli.serve") is None:
        raise StartError(
            "This is only the kit for bots, which has no server to start. Name one with --url, "
            "or install the server: run `pip install .` in Hexzones' source folder."
        )


@asynccontextmanager
async def own_server(data: Path) -> AsyncIterator[tuple[str, str]]:
    """Its address for us, and for other people. It takes the usual port if that is free."""
    from hexzones.cli.launcher import network
    from hexzones.cli.launcher.launch import serving, throwaway

    settings = throwaway(load_settings(data=data, services=_SERVICES))
    async with serving(settings):
        yield network.local_url(settings.host, settings.port), network.players_url(settings)
