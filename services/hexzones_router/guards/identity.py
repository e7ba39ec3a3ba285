"""Nobody poses as anyone else.

Crossbar discloses as the caller whoever a call's `forward_for` option names, and the callee cannot
tell. Only services, which hand calls on to each other, keep that option.
"""

from typing import Any

from autobahn.wamp import message


def strip_claims(msg: Any) -> None:
    if getattr(msg, "forward_for", None):
        msg.forward_for = None


def self_test() -> None:
    claim = {"session": 1, "authid": "service", "authrole": "service"}
    forged = message.Call.parse([message.Call.MESSAGE_TYPE, 1, {"forward_for": [claim]}, "a.b"])
    strip_claims(forged)
    if forged.forward_for or "forward_for" in forged.marshal_options():
        raise RuntimeError("The guard against forged callers does not work with this Autobahn.")
