"""The running server that a command is for, and calls to it in the role `service`."""

import asyncio
from pathlib import Path
from typing import Any

from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.options import load_settings
from hexzones.client.typed_calls import TypedCalls
from hexzones.protocol.errors import Unauthorized
from hexzones.service.errors import StartError
from hexzones.service.settings import Settings

_PATIENCE_SECONDS = 15


def running_settings(data: Path | None) -> Settings:
    """Those of the server in a data folder; in a container, which names none, its own."""
    settings = load_settings(data=data)
    if "router_url" in settings.model_fields_set and "data" not in settings.model_fields_set:
        return settings
    variables = DataFolder(settings.data).running_server()["environment"]
    return load_settings(**{k.removeprefix("HEXZONES_").lower(): v for k, v in variables.items()})


class Server(TypedCalls):
    """Connects for each call."""

    def __init__(self, data: Path | None, settings: Settings | None = None) -> None:
        """With `settings`, the data folder is not read."""
        self._settings = settings or running_settings(data)

    async def _call(self, procedure: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        from hexzones.service.host import service_link

        try:
            async with service_link(self._settings, "", patience=_PATIENCE_SECONDS) as link:
                return await link.call(procedure, *args, **kwargs)
        except Unauthorized:
            raise StartError("The router refused HEXZONES_SECRET; use the deployment's.") from None


def call(data: Path | None, procedure: str, /, **arguments: Any) -> Any:
    """As `Server.call`, untyped and outside an event loop."""
    return asyncio.run(Server(data).call(procedure, **arguments))
