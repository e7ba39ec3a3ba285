import gc
import importlib
import sys
from typing import Annotated

import typer
from pydantic import ValidationError

from hexzones.cli.options import bad_setting, load_settings
from hexzones.service.errors import StartError
from hexzones.service.logs import log_to_stderr
from hexzones.service.settings import SERVICES, SHORTEST_SECRET


def run(
    service: Annotated[str, typer.Argument(help=f"One of router, {', '.join(SERVICES)}.")],
) -> None:
    """Run one service in the foreground, set up by HEXZONES_* variables."""
    settings = load_settings()
    if service not in (known := dict.fromkeys(("router", *SERVICES, *settings.services))):
        raise StartError(f"There is no service {service!r}; choose from {', '.join(known)}.")
    if len(settings.secret.get_secret_value()) < SHORTEST_SECRET:
        raise StartError(
            f"Set HEXZONES_SECRET to the deployment's secret, of {SHORTEST_SECRET} characters "
            "or more."
        )
    log_to_stderr(service, settings.log_level)
    if service != "router":  # Crossbar's garbage holds whole messages, so it cannot wait.
        gc.set_threshold(10_000)  # Imports leave little garbage to look for.
    if (settings.mongo or "").startswith("mongodb://%2F"):
        # pymongo loads pyOpenSSL, slowly, to check certificates. A local socket has none.
        sys.modules.setdefault("pymongo.pyopenssl_context", None)  # type: ignore[arg-type]
    module = importlib.import_module(f"hexzones_{service}.main")
    if service == "router":
        module.run(settings)

    import uvloop

    from hexzones.service.host import Host

    async def host() -> None:
        await Host(service, settings).run(module.start)

    try:
        uvloop.run(host())
    except ValidationError as error:
        raise bad_setting(error, {}) from None
