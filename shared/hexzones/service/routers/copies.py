"""Each router delivers its own copy of an event. A listener gets only the first to arrive."""

import time
from collections import Counter, OrderedDict
from typing import Any

import msgpack

_REMEMBERED_SECONDS = 30
"""Longer than a copy can be late: a silent router is given up sooner, and so is a `Backlog`."""


class Copies:
    """Events have no ids, so equal ones are counted: a third is new if nobody sent three."""

    def __init__(self) -> None:
        self._heard: OrderedDict[int, tuple[float, Counter[str]]] = OrderedDict()
        """By digest, oldest first: when an event was last heard, and how often from each router."""

    def is_first(self, router: str, topic: str, event: Any) -> bool:
        heard, now = self._heard, time.monotonic()
        while heard and next(iter(heard.values()))[0] < now - _REMEMBERED_SECONDS:
            heard.popitem(last=False)
        digest = hash((topic, msgpack.packb(event)))
        _, counts = heard.pop(digest, (now, Counter[str]()))
        is_first = counts[router] == max(counts.values(), default=0)
        counts[router] += 1
        heard[digest] = now, counts
        return is_first
