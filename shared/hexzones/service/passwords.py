"""Argon2id, off the event loop and on at most half of the cores."""

import asyncio
import hashlib
import os
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from passlib.hash import argon2

from hexzones.protocol.errors import Unavailable

T = TypeVar("T")

_HASHER = argon2.using(type="ID", memory_cost=19 * 1024, time_cost=2, parallelism=1)
_POOL = ThreadPoolExecutor(max(1, (os.cpu_count() or 2) // 2), thread_name_prefix="argon2")
_LONGEST_BYTES = 4096
"""That passlib takes."""
_QUEUE = 200
_waiting = 0


async def hash_password(password: str) -> str:
    return str(await _off_loop(lambda: _HASHER.hash(_normal(password))))


async def verify_password(password: str, hashed: str) -> bool:
    return bool(await _off_loop(lambda: _HASHER.verify(_normal(password), hashed)))


def _normal(password: str) -> str:
    """Keyboards differ in how they spell an accent. Spelling out can make a text far longer."""
    normal = unicodedata.normalize("NFKC", password)
    encoded = normal.encode()
    return normal if len(encoded) <= _LONGEST_BYTES else hashlib.sha512(encoded).hexdigest()


async def _off_loop(work: Callable[[], T]) -> T:
    global _waiting
    if _waiting >= _QUEUE:
        raise Unavailable(f"{_QUEUE} passwords are waiting to be checked; try again in a moment.")
    _waiting += 1
    try:
        return await asyncio.get_running_loop().run_in_executor(_POOL, work)
    finally:
        _waiting -= 1
