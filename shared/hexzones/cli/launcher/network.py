"""Ports and addresses."""

import errno
import resource
import socket
from contextlib import suppress
from ipaddress import ip_address

import psutil

from hexzones.service.errors import StartError
from hexzones.service.settings import Settings

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def check_port(host: str, port: int, flag: str) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(f"Port {port} is in use; choose another with {flag}.") from None
        if error.errno == errno.EACCES:
            raise StartError(
                f"Only root may use port {port}; choose another with {flag}."
            ) from None
        raise StartError(f"Cannot listen on {host}: it is not this machine's address.") from None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def local_url(host: str, port: int) -> str:
    """Where this machine reaches a port that listens on `host`."""
    host = _EVERYWHERE.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_url(host: str, port: int) -> str | None:
    """Where other machines reach it, if it listens everywhere."""
    if host not in _EVERYWHERE:
        return None
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries if name in up and not name.startswith(("docker", "br-")) else ():
            if entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback:
                return f"http://{entry.address}:{port}"
    return None


def players_url(settings: Settings) -> str:
    """The best address to hand to other people."""
    where = settings.host, settings.port
    return (settings.public_url or lan_url(*where) or local_url(*where)).rstrip("/")


def allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
