"""Sorts a process's metrics by service, so that each is reported once and under its own name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from prometheus_client import REGISTRY, Counter, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily

from hexzones.protocol.messages.internal import Metrics
from hexzones.service.logs import SERVICE, label

_OF_EVERY_SERVICE = {"python_info"}
"""This one is a constant, which shows that a replica answers."""


class ServiceCounter:
    """A counter for code that all services run. Each service counts, and reports, its own."""

    def __init__(self, name: str, documentation: str, labels: Sequence[str]) -> None:
        self._counters = defaultdict[str, Counter](
            lambda: Counter(name, documentation, labels, registry=None)
        )
        _OF_EVERY_SERVICE.add(name)
        REGISTRY.register(self)

    def labels(self, *values: str, **named: str) -> Counter:
        return self._counters[SERVICE.get()].labels(*values, **named)

    def collect(self) -> Iterable[Metric]:
        return self._counters[SERVICE.get()].collect()


class _Families(NamedTuple):
    families: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.families


class Attribution:
    def __init__(self, services: Sequence[str]) -> None:
        self._services = services
        self._owners: dict[str, str] = {}

    @contextmanager
    def declared_by(self, service: str) -> Iterator[None]:
        """The metrics that the block declares are this service's."""
        before = {family.name for family in REGISTRY.collect()}
        yield
        self._owners |= {f.name: service for f in REGISTRY.collect() if f.name not in before}

    def report(self, service: str) -> Metrics:
        """The first service also reports what belongs to none, such as the process's memory."""
        if len(self._services) == 1:
            return {"text": generate_latest().decode()}
        owned = defaultdict[str | None, list[Metric]](list)
        for family in REGISTRY.collect():
            shared = family.name in _OF_EVERY_SERVICE
            owned[service if shared else self._owners.get(family.name)].append(family)
        report: Metrics = {"text": _text(owned[service])}
        if service == self._services[0]:
            report["process"] = {"name": label(self._services), "text": _text(owned[None])}
        return report


def links_text(direct: int, detours: int) -> str:
    links = GaugeMetricFamily("hexzones_routers", "Routers that a replica reaches", labels=["way"])
    links.add_metric(["direct"], direct)
    links.add_metric(["detour"], detours)
    return _text([links])


def _text(families: list[Metric]) -> str:
    return generate_latest(_Families(families)).decode()
