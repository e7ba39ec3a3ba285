"""What was counted over a stretch of time."""

import time
from collections import Counter
from typing import TypedDict


class Figures(TypedDict):
    seconds: float
    moves: int
    movesPerSec: float
    p50Ms: float | None
    p99Ms: float | None
    gamesFinished: int
    generatorCpuPct: int
    errors: dict[str, int]


class Tally:
    def __init__(self) -> None:
        self.latencies: list[float] = []
        """Seconds from sending a move until the opponent had it."""
        self.finished = 0
        self.errors: Counter[str] = Counter()
        self._began, self._cpu = time.perf_counter(), time.process_time()

    def figures(self) -> Figures:
        seconds, cpu = time.perf_counter() - self._began, time.process_time() - self._cpu
        ordered = sorted(self.latencies)

        def quantile(share: float) -> float | None:
            return round(1000 * ordered[int(share * len(ordered))], 2) if ordered else None

        return {
            "seconds": round(seconds, 1),
            "moves": len(ordered),
            "movesPerSec": round(len(ordered) / seconds, 1),
            "p50Ms": quantile(0.5),
            "p99Ms": quantile(0.99),
            "gamesFinished": self.finished,
            "generatorCpuPct": round(100 * cpu / seconds),
            "errors": dict(self.errors),
        }
