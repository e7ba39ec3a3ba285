"""Dice that follow from a game's seed."""

from hashlib import blake2b
from random import Random
from typing import Any


class _Stream(Random):
    """Bits from a hash of key and counter: past rolls tell nothing of the next, and a stream
    that is never used costs nothing to make."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._key = a
        self._drawn = 0

    def getrandbits(self, k: int, /) -> int:
        bits = have = 0
        while have < k:
            block = blake2b(f"{self._key}/{self._drawn}".encode(), digest_size=8).digest()
            bits = bits << 64 | int.from_bytes(block, "big")
            have += 64
            self._drawn += 1
        return bits >> (have - k)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)


def chance(seed: str, step: int | str) -> Random:
    """The random source for one step of one game. Stored games depend on its every bit."""
    return _Stream(f"{seed}/{step}")
