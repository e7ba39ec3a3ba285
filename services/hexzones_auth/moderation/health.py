"""The server's health and load, from the calls that `/healthz` and `/metrics` are made of."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable
from typing import TypeVar

from prometheus_client.parser import text_string_to_metric_families

from hexzones.protocol import times, uris
from hexzones.protocol.errors import CallError
from hexzones.protocol.messages.admin import ServerHealth, ServerLoad
from hexzones.protocol.requests import Nothing
from hexzones.service.host import Host
from hexzones_auth.moderation.access import By
from hexzones_auth.moderation.store import ModerationStore

T = TypeVar("T")

_SECONDS = 3


class Health:
    def __init__(self, host: Host, store: ModerationStore) -> None:
        self._host, self._store = host, store

    async def check(self, by: By, request: Nothing) -> ServerHealth:
        link, names = self._host.link, self._host.settings.services
        metrics, answers = await asyncio.gather(
            _in_time(link.call_once("internal.all_metrics")),
            asyncio.gather(*(_in_time(link.call_once(f"internal.health.{n}")) for n in names)),
        )
        return {
            "at": times.iso(times.now()),
            "services": {n: answer is not None for n, answer in zip(names, answers, strict=True)},
            "load": metrics and load_of(metrics["text"]),
            "openReports": await self._store.count_open_reports(),
        }


async def _in_time(call: Awaitable[T]) -> T | None:
    try:
        return await asyncio.wait_for(call, _SECONDS)
    except (CallError, TimeoutError):
        return None


def load_of(metrics: str) -> ServerLoad:
    """Adds up every process's metrics, which are in Prometheus's format."""
    sums: defaultdict[str, float] = defaultdict(float)
    for family in text_string_to_metric_families(metrics):
        for sample in family.samples:
            if sample.labels.get("role") != uris.SERVICE:
                sums[sample.labels.get("error", sample.name)] += sample.value
    return {
        "connections": round(sums["hexzones_connections"]),
        "games": round(sums["hexzones_games"]),
        "moves": round(sums["hexzones_move_seconds_count"]),
        "moveSeconds": sums["hexzones_move_seconds_sum"],
        "unavailable": round(sums["unavailable"]),
        "memoryBytes": round(sums["process_resident_memory_bytes"]) or None,
    }
