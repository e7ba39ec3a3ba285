"""Which pair plays next, and which bots stay loaded. Pure.

Starting a bot costs more than a quick game. So a few stay loaded, and each of the others is started
once to play them all. Their memory is bounded, however large the class.
"""

from collections import defaultdict
from collections.abc import Iterable

IDLE_BOTS = 16
IDLE_MEGABYTES = 450

Pair = tuple[int, int]


class Rota:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._opponents: dict[int, set[int]] = defaultdict(set)
        for a, b in pairs:
            self._opponents[a].add(b)
            self._opponents[b].add(a)
        self._busy: set[int] = set()
        self._loaded: dict[int, float] = {}
        """Each one's megabytes, oldest first."""

    @property
    def is_done(self) -> bool:
        return not any(self._opponents.values())

    def take(self) -> Pair | None:
        """Two who are free and have yet to meet. They are busy until `release` and `free`."""
        idle = [entrant for entrant in self._loaded if entrant not in self._busy]
        pair = self._first(reversed(idle), set(idle))
        if pair is None:
            free = self._opponents.keys() - self._busy
            by_use = sorted(free, key=lambda e: (-len(self._opponents[e].intersection(idle)), e))
            pair = self._first(by_use, set(idle)) or self._first(by_use, free)
        if pair is not None:
            for entrant, opponent in (pair, pair[::-1]):
                self._opponents[entrant].remove(opponent)
                self._loaded.setdefault(entrant, 0)
            self._busy.update(pair)
        return pair

    def release(self, megabytes: dict[int, float]) -> list[int]:
        """After a pair's games. Returns the bots to stop, which are busy until `free`."""
        self._loaded |= megabytes
        self._busy -= megabytes.keys()
        idle = [entrant for entrant in self._loaded if entrant not in self._busy]
        stopping = [entrant for entrant in idle if not self._opponents[entrant]]
        # Those with the fewest opponents left among the loaded go first.
        kept = sorted(
            (entrant for entrant in idle if self._opponents[entrant]),
            key=lambda entrant: (-len(self._opponents[entrant] & self._loaded.keys()), entrant),
        )
        while len(kept) > IDLE_BOTS or sum(map(self._loaded.__getitem__, kept)) > IDLE_MEGABYTES:
            stopping.append(kept.pop())
        for entrant in stopping:
            del self._loaded[entrant]
        self._busy.update(stopping)
        return stopping

    def free(self, stopped: Iterable[int]) -> None:
        self._busy.difference_update(stopped)

    def _first(self, entrants: Iterable[int], among: set[int]) -> Pair | None:
        for entrant in entrants:
            if opponents := self._opponents[entrant] & among:
                return entrant, min(opponents)
        return None
