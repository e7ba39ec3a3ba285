"""Serves each protocol that is turned on. A protocol is a package here with

async def mount(host: Host, app: web.Application, actors: Actors) -> None
"""

import importlib
from functools import partial

from aiohttp import web

from hexzones.protocol import limits
from hexzones.service.errors import StartError
from hexzones.service.host import Host
from hexzones.service.imports import without
from hexzones.service.renames import follow_renames
from hexzones.service.settings import FromEnvironment, Names
from hexzones_gateway import files, port, refusals
from hexzones_gateway.acting import Actors
from hexzones_gateway.deletion import forget_deleted

PROTOCOLS: tuple[str, ...] = ("coordinator", "hexammon", "hexode", "reversi", "tictactoe")


class GatewaySettings(FromEnvironment):
    gateways: Names = PROTOCOLS


async def start(host: Host) -> None:
    app = web.Application(client_max_size=limits.MESSAGE_BYTES)
    actors = Actors(host)
    refusals.install(app, actors)
    files.install(app, host.settings)
    for name in dict.fromkeys(GatewaySettings().gateways):
        if name not in PROTOCOLS:
            raise StartError(f"HEXZONES_GATEWAYS names {name!r}; it takes {', '.join(PROTOCOLS)}.")
        with without("requests"):  # Socket.IO would load it for its client.
            protocol = importlib.import_module(f"hexzones_gateway.{name}")
        await protocol.mount(host, app, actors)
    await follow_renames(host, "gateway", partial(forget_deleted, host.database))
    try:
        runner = await port.listen(app, host.settings.host, host.settings.gateway_port)
    except OSError as error:
        raise StartError(f"The gateways cannot listen: {error.strerror}.") from None
    host.on_stop.append(runner.cleanup)
    host.spawn(port.watch_descriptors())
