"""Replaces this process with Crossbar, configured from the settings."""

import os
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from hexzones.service.settings import Settings

_HERE = Path(__file__).parent


def configuration() -> Path:
    """The file in the wheel, or in an editable install the checkout's."""
    packaged = _HERE / "config.json"
    return packaged if packaged.exists() else _HERE.parents[1] / "crossbar" / "config.json"


def run(settings: Settings) -> NoReturn:
    # Crossbar keeps a key and a pid file in its folder. A new one each time holds no stale pid.
    folder = Path(tempfile.mkdtemp(prefix="hexzones-router-"))
    # Crossbar reads ports and tickets from the environment, but not interfaces.
    text = configuration().read_text()
    text = text.replace("${HEXZONES_HOST}", settings.host)
    text = text.replace("${HEXZONES_INTERNAL_HOST}", settings.internal_host)
    (folder / "config.json").write_text(text)
    # Keeps out UBJSON, whose package prints a traceback as it loads, and HTTP/2. Neither is served.
    for unused in ("bjdata", "h2"):
        (folder / f"{unused}.py").write_text("raise ImportError")
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH")))),
        "HEXZONES_PORT": str(settings.port),
        "HEXZONES_INTERNAL_PORT": str(settings.internal_port),
    }
    # Above `warn`, Crossbar logs each session's details.
    arguments = ["start", "--cbdir", str(folder), "--loglevel", "warn"]
    command = [sys.executable, "-P", "-m", "hexzones_router.controller", *arguments]
    os.execve(sys.executable, command, environment)
