"""`hexzones dev`: a throwaway server for a game that is being written."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from hexzones.cli.check import use_draft
from hexzones.cli.options import load_settings
from hexzones.games.draft import Draft
from hexzones.service.settings import Settings

_SERVICES = ("auth", "dispatcher", "worker", "league", "bots")
_LOOK_SECONDS = 0.2


def dev(
    file: Annotated[Path, typer.Argument(help="The game's Python file.")],
    port: Annotated[
        int | None, typer.Option(help="For the web client.", show_default="8080, or a free one")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(help="Where to listen; 0.0.0.0 is everywhere.", show_default="127.0.0.1"),
    ] = None,
) -> None:
    """Serve one game's file, and load and check it again whenever it is saved."""
    from hexzones.cli.launcher.launch import throwaway, until_signal

    draft = use_draft(file)
    with TemporaryDirectory(prefix="hexzones-dev-") as data:
        asked = load_settings(port=port, host=host, data=Path(data), services=_SERVICES)
        settings = throwaway(asked, any_port=port is None)
        asyncio.run(until_signal(_serve(settings, draft)))


async def _serve(settings: Settings, draft: Draft) -> None:
    from hexzones.cli.launcher import network
    from hexzones.cli.launcher.launch import serving

    async with serving(settings):
        url = network.local_url(settings.host, settings.port)
        print(f"Hexzones is ready at {url}\nPlay every seat at {url}/dev", flush=True)
        while True:
            draft = await _check_until_saved(draft)
            print(f"\n{draft.path.name} has changed.", flush=True)


async def _check_until_saved(draft: Draft) -> Draft:
    """The check has its own process, so that a save can end one that hangs."""
    command = (sys.executable, "-P", "-m", "hexzones", "check", str(draft.path))
    check = await asyncio.create_subprocess_exec(*command, start_new_session=True)
    try:
        while (saved := Draft.at(draft.path)) == draft:
            await asyncio.sleep(_LOOK_SECONDS)
        return saved
    finally:
        with suppress(ProcessLookupError):
            check.kill()
        await check.wait()
