"""Runs Crossbar's router in this process, configured from the settings."""

import gc
import json
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from hexzones.service.settings import Settings

_HERE = Path(__file__).parent

_OPTIONAL = ("bjdata", "h2", "autobahn.flatbuffers")
"""Formats that are not served. The first prints a traceback as it loads."""
_UNUSED = (
    *("cfxdb", "eth_abi", "eth_keys", "eth_keys.backends", "eth_typing", "numpy", "treq"),
    *("txtorcon", "web3", "werkzeug", "xbr", "xbr._schema", "xbr._secmod", "zlmdb"),
    *("crossbar.edge.worker.router", "crossbar.bridge.mqtt.wamp", "crossbar.worker.proxy"),
    *(f"crossbar.webservice.{name}" for name in ("archive", "catalog", "rest", "wap", "wsgi")),
)
"""Crossbar imports these for features that we do not use. They are slow to load, and large."""


class _StandIn(ModuleType):
    """Has every name, so that it can be imported from, and does nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _StandIn(name)


def configuration() -> Path:
    """The file in the wheel, or in an editable install the checkout's."""
    packaged = _HERE / "config.json"
    return packaged if packaged.exists() else _HERE.parents[1] / "crossbar" / "config.json"


def run(settings: Settings) -> NoReturn:
    # Crossbar reads ports and tickets from the environment, but not interfaces.
    text = configuration().read_text()
    text = text.replace("${HEXZONES_HOST}", settings.host)
    text = text.replace("${HEXZONES_INTERNAL_HOST}", settings.internal_host)
    os.environ["HEXZONES_PORT"] = str(settings.port)
    os.environ["HEXZONES_INTERNAL_PORT"] = str(settings.internal_port)
    sys.modules.update(dict.fromkeys(_OPTIONAL))  # type: ignore[arg-type]
    sys.modules.update({name: _StandIn(name) for name in _UNUSED})

    gc.disable()  # Imports leave little garbage to look for.
    from hexzones_router import node

    gc.freeze()
    gc.enable()
    config = json.loads(text)
    if settings.routers_share_port:
        (public,) = (way for way in config["workers"][0]["transports"] if way["id"] == "public")
        public["endpoint"] |= {"shared": True, "port": settings.port}  # It reads no variable then.
    node.run(config)
