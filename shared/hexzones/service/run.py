"""Runs the router, or services, in this process.

`hexzones serve` starts this module as a program, which spares each process the command line's
imports. Its arguments are names, each with perhaps a log file of its own: `auth=logs/auth.log`.
"""

import gc
import importlib
import sys
import warnings
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hexzones.service.errors import StartError, bad_setting
from hexzones.service.imports import without
from hexzones.service.logs import log_services
from hexzones.service.settings import SERVICES, SHORTEST_SECRET, Settings


def run(names: Sequence[str], logs: Mapping[str, Path] | None = None) -> None:
    """Until SIGINT or SIGTERM. A service that has no file in `logs` logs to standard error."""
    with _checking_settings():
        settings = Settings()
    _check(names, settings)
    log_services(names, settings.log_level, logs or {})
    if "router" in names:
        importlib.import_module("hexzones_router.main").run(settings)
    else:
        _run_services(names, settings)


def _check(names: Sequence[str], settings: Settings) -> None:
    known = dict.fromkeys(("router", *SERVICES, *settings.services))
    for name in names:
        if name not in known:
            raise StartError(f"There is no service {name!r}; choose from {', '.join(known)}.")
        if names.count(name) > 1:
            raise StartError(f"{name} is named twice; a second replica needs a second process.")
    if "router" in names and len(names) > 1:
        raise StartError("The router needs a process of its own: run the services in another.")
    if len(settings.secret.get_secret_value()) < SHORTEST_SECRET:
        raise StartError(
            f"Set HEXZONES_SECRET to the deployment's secret, of {SHORTEST_SECRET} characters "
            "or more."
        )


def _run_services(names: Sequence[str], settings: Settings) -> None:
    gc.disable()  # Imports leave little garbage to look for.
    if (settings.mongo or "").startswith("mongodb://%2F"):
        # pymongo loads pyOpenSSL, slowly, to check certificates. A local socket has none.
        sys.modules.setdefault("pymongo.pyopenssl_context", None)  # type: ignore[arg-type]

    import uvloop

    # Autobahn would load these for its own WebSocket, which services do not use.
    with without("OpenSSL", "_nvx_utf8validator"):
        import hexzones.service.session  # noqa: F401
    from hexzones.service.host import Host
    from hexzones.service.process import Process

    async def live(name: str, start: Callable[[Host], Coroutine[Any, Any, None]]) -> None:
        with _checking_settings():
            await Host(name, settings, process).live(start)

    process, lives = Process(names), {}
    for name in names:
        with process.acting_as(name), process.metrics.declared_by(name):
            lives[name] = partial(
                live, name, importlib.import_module(f"hexzones_{name}.main").start
            )
    gc.freeze()
    gc.enable()
    uvloop.run(process.run(lives))


@contextmanager
def _checking_settings() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise bad_setting(error, {}) from None


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="pymongo.ocsp_support")  # Deprecations, at import.
    _given = [argument.partition("=") for argument in sys.argv[1:]]
    try:
        run([name for name, _, _ in _given], {name: Path(log) for name, _, log in _given if log})
    except StartError as error:
        sys.exit(f"hexzones: {error}")
