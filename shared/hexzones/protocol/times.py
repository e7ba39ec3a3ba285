"""Moments, at the precision that MongoDB stores."""

import time
from datetime import UTC, datetime


def now() -> datetime:
    return datetime.fromtimestamp(time.time_ns() // 1_000_000 / 1000, UTC)


def iso(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
