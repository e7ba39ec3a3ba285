"""Which services share a process."""

import sys
from collections.abc import Mapping
from pathlib import Path

from hexzones.cli.launcher.supervisor import Child, Hosted
from hexzones.service.errors import StartError
from hexzones.service.logs import label
from hexzones.service.settings import SERVICES, Settings

_RUN = (sys.executable, "-P", "-m", "hexzones.service.run")


def layout(settings: Settings) -> list[tuple[int, tuple[str, ...]]]:
    """Each process: which replica it is, counted from 1, and of which services."""
    services = tuple(dict.fromkeys(settings.services))
    for name in settings.apart:
        if name not in (known := dict.fromkeys((*SERVICES, *services))):
            raise StartError(f"HEXZONES_APART names {name!r}; it takes {', '.join(known)}.")
    # Somebody else's service may count on having its process to itself.
    sharing = set(SERVICES) - set(settings.apart) - (set() if settings.small else {"worker"})
    one_worker = settings.small and "workers" not in settings.model_fields_set
    workers = 1 if one_worker else settings.workers
    # Only one process can listen on the gateways' port.
    counts = {"router": settings.routers, "gateway": 1, "worker": workers}
    processes: dict[tuple[int, str | None], list[str]] = {}
    for name in ("router", *services):
        for number in range(1, counts.get(name, settings.replicas) + 1):
            processes.setdefault((number, None if name in sharing else name), []).append(name)
    return [(number, tuple(names)) for (number, _), names in processes.items()]


def child(number: int, names: tuple[str, ...], environment: Mapping[str, str], logs: Path) -> Child:
    """Each service keeps a log of its own. What a shared process prints goes to `services.log`."""

    def log(name: str) -> Path:
        return logs / (f"{name}.log" if number == 1 else f"{name}-{number}.log")

    if len(names) == 1:
        return Child(names[0], [*_RUN, *names], environment, log(names[0]))
    command = [*_RUN, *(f"{name}={log(name)}" for name in names)]
    hosted = [Hosted(name, log(name)) for name in names]
    return Child(label(names), command, environment, log("services"), hosted=hosted)
