"""The ports of a server's routers. Each has an internal one of its own, for the services."""

import sys
from urllib.parse import urlsplit

from hexzones.cli.launcher import network
from hexzones.service.errors import StartError
from hexzones.service.settings import Settings

_PORTS = "HEXZONES_ROUTER_PORTS"


def check(settings: Settings) -> None:
    if settings.routers_share_port and sys.platform != "linux":
        raise StartError(
            f"Only Linux spreads one port's connections over several routers. Name a port for each "
            f"further router in {_PORTS}, and put a balancer in front."
        )
    if settings.router_ports and len(settings.router_ports) != settings.routers - 1:
        raise StartError(
            f"{_PORTS} takes one port for each router after the first: "
            f"{settings.routers - 1} with --routers {settings.routers}."
        )
    used = [settings.port, settings.gateway_port]
    for port in settings.router_ports:
        if port in used:
            raise StartError(f"Port {port} is given twice; choose another in {_PORTS}.")
        network.check_port(settings.host, port, _PORTS)
        used.append(port)


def internal_ports(settings: Settings) -> list[int]:
    """Counting up from `HEXZONES_INTERNAL_PORT`, if that is set."""
    if "internal_port" in settings.model_fields_set:
        return list(range(settings.internal_port, settings.internal_port + settings.routers))
    ports: set[int] = set()
    while len(ports) < settings.routers:
        ports.add(network.free_port())
    return sorted(ports)


def variables(settings: Settings, number: int) -> dict[str, str]:
    """What sets one router, counted from 1, apart. `settings` are the services'."""
    public = (settings.port, *settings.router_ports)[number - 1 if settings.router_ports else 0]
    internal = urlsplit(settings.router_url.split(",")[number - 1]).port
    return {"HEXZONES_PORT": str(public), "HEXZONES_INTERNAL_PORT": str(internal)}
