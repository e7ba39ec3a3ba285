"""Engine.IO 3's two ways to put several packets in one polling request or answer.

Text:   `<length>:<packet>`, the length in UTF-16 units.
Binary: a byte 0, the length in bytes with one byte per digit, a byte 255, and the packet.
"""

import re
from collections.abc import Iterable, Iterator

_TEXT_HEAD = re.compile(rb"((?:[0-9]\x00){1,7}):\x00")
_BINARY_HEAD = re.compile(rb"([\x00\x01])([\x00-\x09]{1,7})\xff")


class BadPayload(ValueError):
    pass


def encode(packets: Iterable[str], *, binary: bool) -> bytes:
    """The packets are ASCII."""
    if not binary:
        return "".join(f"{len(packet)}:{packet}" for packet in packets).encode("ascii")
    return b"".join(
        bytes([0, *map(int, str(len(packet))), 255]) + packet.encode("ascii") for packet in packets
    )


def decode(body: bytes) -> list[str]:
    """The text packets, or `BadPayload`. The coordinator has no use for binary ones."""
    try:
        packets = _from_binary(body) if body[:1] in (b"\x00", b"\x01") else _from_text(body)
        return [_once_encoded(packet) for packet in packets if packet]
    except UnicodeError:
        raise BadPayload("The payload is not UTF-8.") from None


def _from_text(body: bytes) -> Iterator[str]:
    units, at = body.decode().encode("utf-16-le"), 0
    while at < len(units):
        head = _TEXT_HEAD.match(units, at)
        if head is None or (at := head.end() + 2 * int(head[1][::2])) > len(units):
            raise BadPayload("A packet's length is missing or wrong.")
        yield units[head.end() : at].decode("utf-16-le")


def _from_binary(body: bytes) -> Iterator[str]:
    at = 0
    while at < len(body):
        head = _BINARY_HEAD.match(body, at)
        if head is None or (at := head.end() + int("".join(map(str, head[2])))) > len(body):
            raise BadPayload("A packet's length is missing or wrong.")
        if head[1] == b"\x00":
            yield body[head.end() : at].decode()


def _once_encoded(packet: str) -> str:
    """Socket.IO 1 encodes text as UTF-8 twice, and nothing in a request says so."""
    try:
        return packet.encode("latin-1").decode()
    except UnicodeError:
        return packet
