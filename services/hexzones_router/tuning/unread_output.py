"""Stops work whose result nobody gets: colouring and labelling debug lines, and meta events."""

import sys
from typing import Any

from crossbar.router.service import RouterServiceAgent
from twisted.python import log
from txaio.tx import Logger

_FORMATTERS = ("hl", "hlid", "hlval", "hltype", "hlflag", "pformat")
_BUSY_MODULES = (
    "autobahn.twisted.websocket",
    "autobahn.wamp.protocol",
    "autobahn.wamp.websocket",
    "autobahn.websocket.protocol",
    "crossbar.router.",
)


def install() -> None:
    for name, module in tuple(sys.modules.items()):
        if name.startswith(_BUSY_MODULES):
            for formatter in _FORMATTERS:
                if hasattr(module, formatter):
                    setattr(module, formatter, _as_it_is)
    log.callWithLogger = _call_unlabelled
    del Logger.__get__  # It returns the logger, as a plain attribute would, but in Python.
    publish = RouterServiceAgent.publish

    def publish_unless_meta(self: Any, topic: str, *args: Any, **kwargs: Any) -> Any:
        # No role may subscribe under `wamp.`.
        return None if topic.startswith("wamp.") else publish(self, topic, *args, **kwargs)

    RouterServiceAgent.publish = publish_unless_meta


def _as_it_is(value: Any, *_: Any, **__: Any) -> Any:
    return value


def _call_unlabelled(_: Any, function: Any, *args: Any, **kwargs: Any) -> Any:
    try:
        return function(*args, **kwargs)
    except Exception:
        return log.err()
