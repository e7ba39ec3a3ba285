"""Imports Autobahn's serializers without UBJSON, which nothing here speaks.

Its `bjdata` package loads NumPy, and prints a traceback when their builds do not match.
"""

import importlib
import sys

if "bjdata" not in sys.modules:
    sys.modules["bjdata"] = None  # type: ignore[assignment]
    try:
        importlib.import_module("autobahn.asyncio")
        importlib.import_module("autobahn.wamp.serializer")
    finally:
        del sys.modules["bjdata"]
