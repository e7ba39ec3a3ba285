"""Rate limits, as token buckets in each replica's memory."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hexzones.protocol.errors import RateLimited, WrongPassword

_KEYS_KEPT = 100_000


class Rate(NamedTuple):
    what: str
    burst: int
    per_minute: int


NEW_USERS = Rate("new users from one address", 300, 60)
NEW_ROOMS = Rate("new rooms", 60, 30)
CHAT = Rate("chat lines", 20, 30)
DRAW_OFFERS = Rate("draw offers", 20, 30)
TURNS = Rate("games listed", 5000, 2000)
SUBSCRIPTIONS = Rate("push subscriptions", 60, 30)
REPORTS = Rate("reports", 10, 1)
REPORTS_FROM_ADDRESS = Rate("reports from one address", 60, 6)
APPOINTMENTS = Rate("tries at the first admin's link", 20, 5)
TAKEBACKS = Rate("requests for a take-back", 20, 30)
SEARCHES = Rate("searches for people", 60, 120)
BLOCKS = Rate("changes to your blocks", 60, 30)
READING = Rate("milliseconds spent on reading games", 10_000, 15_000)
LINKS = Rate("uses of links from one address", 600, 120)
SIGN_INS = Rate("calls for the sign-in provider from one address", 600, 120)
WRONG_TICKETS = Rate("wrong tokens from one address", 300, 60)
GUESSES_AT_ONE = Rate("wrong passwords", 20, 5)
GUESSES_BY_ONE = Rate("wrong passwords from one address", 300, 60)
GUESSES_BY_ALL = Rate("wrong passwords from all addresses", 300, 60)


class Limiter:
    def __init__(self, *, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled, self._clock = enabled, clock
        self._buckets: OrderedDict[tuple[Rate, Hashable], tuple[float, float]] = OrderedDict()

    def spend(self, rate: Rate, key: Hashable) -> None:
        """Counts one use, or raises `RateLimited`."""
        self.check(rate, key)
        self.charge(rate, key, 1)

    def charge(self, rate: Rate, key: Hashable, uses: float) -> None:
        """Counts uses that have been made already, past the limit if need be."""
        if self._enabled:
            self._keep(rate, key, self._left(rate, key) - uses)

    def check(self, rate: Rate, key: Hashable) -> None:
        """Raises `RateLimited` if no use is left."""
        if self._enabled and (left := self._left(rate, key)) < 1:
            wait = math.ceil((1 - left) * 60 / rate.per_minute)
            raise RateLimited(
                f"Too many {rate.what}: the limit is {rate.burst} at once and {rate.per_minute} "
                f"a minute, so try again in {wait} s."
            )

    @contextmanager
    def guess(self, target: Hashable, address: Hashable) -> Iterator[None]:
        """Wraps the check of a password or secret. Only a `WrongPassword` counts in the end,
        but every attempt counts while it runs, so that a burst cannot outrun the limit."""
        spent: list[tuple[Rate, Hashable]] = []
        try:
            for rate, key in (
                (GUESSES_BY_ONE, address),
                (GUESSES_AT_ONE, (hash(target), address)),  # A target may be long.
                (GUESSES_BY_ALL, hash(target)),
            ):
                self.spend(rate, key)
                spent.append((rate, key))
            yield
        except WrongPassword:
            spent.clear()
            raise
        finally:
            for rate, key in spent if self._enabled else ():
                self._keep(rate, key, self._left(rate, key) + 1)

    def _left(self, rate: Rate, key: Hashable) -> float:
        now = self._clock()
        left, since = self._buckets.get((rate, key), (rate.burst, now))
        return min(rate.burst, left + (now - since) * rate.per_minute / 60)

    def _keep(self, rate: Rate, key: Hashable, left: float) -> None:
        self._buckets.pop((rate, key), None)
        if left < rate.burst:
            self._buckets[rate, key] = left, self._clock()
        if len(self._buckets) > _KEYS_KEPT:
            self._buckets.popitem(last=False)
