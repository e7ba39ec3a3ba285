"""Serializers that are set up once.

Autobahn builds a new encoder for each message, and reads JSON with the scanner written in Python.
"""

import json
from typing import Any

import msgpack
from autobahn.wamp import serializer


def install() -> None:
    write_json = serializer._WAMPJsonEncoder(separators=(",", ":"), ensure_ascii=False).encode
    read_json, read_json_with_binary = json.JSONDecoder().decode, serializer._loads

    def loads(text: str, **options: Any) -> Any:
        # WAMP writes binary data as a string that starts with this character.
        return read_json_with_binary(text, **options) if "\\u0000" in text else read_json(text)

    serializer._loads = loads
    serializer._dumps = lambda value, **_: write_json(value)
    serializer._packb = msgpack.Packer().pack
