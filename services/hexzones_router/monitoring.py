"""`/healthz` and `/metrics`, each gathered from the services when it is asked for."""

import hmac
import json
from collections.abc import Iterator
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families
from twisted.internet.defer import Deferred, DeferredList
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from hexzones.protocol import uris
from hexzones.protocol.messages import internal
from hexzones.service.settings import Settings
from hexzones_router import guards, inside
from hexzones_router.files import plain_text

_SECONDS = 2


class _Gathered(Resource):  # type: ignore[misc]
    isLeaf = True

    def __init__(self, extra: Any) -> None:
        super().__init__()
        self.settings = Settings()

    def render_GET(self, request: Any) -> Any:
        request.setHeader("Cache-Control", "no-store")
        gone: list[Any] = []
        request.notifyFinish().addErrback(gone.append)

        def send(body: bytes) -> None:
            if not gone:
                request.write(body)
                request.finish()

        Deferred.fromCoroutine(self.gather(request)).addCallback(send)
        return NOT_DONE_YET

    async def gather(self, request: Any) -> bytes:
        raise NotImplementedError


async def _ask(procedures: list[str]) -> list[tuple[bool, Any]]:
    calls = [inside.call(procedure, _SECONDS) for procedure in procedures]
    return list(await DeferredList(calls, consumeErrors=True))


class Health(_Gathered):
    """200 only if one replica of every service answers, and has reached the database."""

    async def gather(self, request: Any) -> bytes:
        names = self.settings.services
        answers = await _ask([f"internal.health.{name}" for name in names])
        services = {name: ok for name, (ok, _) in zip(names, answers, strict=True)}
        healthy = all(services.values())
        request.setResponseCode(200 if healthy else 503)
        request.setHeader("Content-Type", "application/json")
        report: dict[str, object] = {"ok": healthy, "services": services}
        if _is_one_of_several():
            report["routers"] = min(
                (each.get("routers", 1) for ok, each in answers if ok), default=0
            )
        return json.dumps(report).encode()


class Metrics(_Gathered):
    """Every process's metrics, labelled with its service and replica."""

    async def gather(self, request: Any) -> bytes:
        if token := self.settings.metrics_token.get_secret_value():
            given = request.getHeader(b"Authorization") or b""
            if not hmac.compare_digest(given, f"Bearer {token}".encode()):
                return plain_text(request, 401, "Send HEXZONES_METRICS_TOKEN as a bearer token.")
        request.setHeader("Content-Type", CONTENT_TYPE_LATEST)
        return await self.of_all_processes()

    @staticmethod
    async def of_all_processes() -> bytes:
        replicas = [
            (name, session._authextra["instance"])
            for session in inside.sessions(uris.SERVICE)
            if (name := inside.service_name(session)) and session._authextra.get("instance")
        ]
        of_routers = Deferred.fromCoroutine(_of_routers())
        answers = await _ask([f"internal.metrics.{instance}" for _, instance in replicas])
        merged = _Merged()
        for replica, text in (await of_routers).items():
            merged.add("router", replica, text)
        for (name, instance), (ok, answer) in zip(replicas, answers, strict=True):
            if ok:
                metrics: internal.Metrics = answer
                merged.add(name, instance, metrics["text"])
                if process := metrics.get("process"):
                    merged.add(process["name"], instance, process["text"])
        return generate_latest(merged)


async def all_metrics() -> internal.Metrics:
    """What `/metrics` gives, for the admins' page."""
    return {"text": (await Metrics.of_all_processes()).decode()}


def own_metrics() -> internal.RouterMetrics:
    text = generate_latest(REGISTRY) + generate_latest(_RouterMetrics())
    return {"router": inside.NAME, "text": text.decode()}


async def _of_routers() -> dict[str, str]:
    """By replica. Behind a balancer, nobody can choose which router to ask."""
    if not _is_one_of_several():
        return {"router": own_metrics()["text"]}
    ((ok, reports),) = await _ask(["internal.routers.metrics"])
    return {
        report["router"]: report["text"] for report in [own_metrics(), *(reports if ok else ())]
    }


def _is_one_of_several() -> bool:
    return bool(inside.component.is_one_of_several)


class _RouterMetrics:
    def collect(self) -> Iterator[Metric]:
        connections = GaugeMetricFamily("hexzones_connections", "Open sessions", labels=["role"])
        for role in (uris.ANONYMOUS, uris.PLAYER, uris.PARTNER, uris.SERVICE):
            connections.add_metric([role], len(inside.sessions(role)))
        yield connections
        refusals = CounterMetricFamily(
            "hexzones_refusals", "Calls answered with a named error", labels=["error"]
        )
        for name, count in guards.refusals.items():
            refusals.add_metric([name], count)
        yield refusals


class _Merged:
    def __init__(self) -> None:
        self._families: dict[str, Metric] = {}

    def add(self, service: str, replica: str, text: str) -> None:
        for family in text_string_to_metric_families(text):
            if family.name.endswith("_created"):
                continue
            empty = Metric(family.name, family.documentation, family.type)
            merged = self._families.setdefault(family.name, empty)
            for sample in family.samples:
                labels = {**sample.labels, "service": service, "replica": replica}
                merged.add_sample(sample.name, labels, sample.value)

    def collect(self) -> Iterator[Metric]:
        yield from self._families.values()
