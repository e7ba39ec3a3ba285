"""The component inside the router. Crossbar opens its ports only once this has started."""

from collections.abc import Generator
from typing import Any, TypeVar

from autobahn.twisted.wamp import ApplicationSession
from autobahn.wamp.types import PublishOptions
from crossbar.router.router import Router
from twisted.internet import reactor
from twisted.internet.defer import inlineCallbacks
from twisted.internet.task import LoopingCall

from hexzones.protocol import uris
from hexzones.protocol.messages.internal import (
    GONE,
    Connection,
    PresenceChange,
    ServiceLeft,
)
from hexzones.protocol.uri_type import Uri
from hexzones.service.descriptors import CHECK_SECONDS, DescriptorWatch
from hexzones.service.settings import Settings
from hexzones_router import guards, inside, monitoring, tuning
from hexzones_router.attendance import Attendance
from hexzones_router.guards.revocation import Revocations
from hexzones_router.neighbours import Neighbours
from hexzones_router.sessions import address_of, is_connection, token_of

T = TypeVar("T")

_SERVICES_ONLY = PublishOptions(eligible_authid=[uris.SERVICE])
_DESERTED_SECONDS = 1


class RouterComponent(ApplicationSession):  # type: ignore[misc]
    def __init__(self, config: Any) -> None:
        super().__init__(config)
        self._settings = Settings()
        self._attendance = Attendance(reactor, self._settings.grace_seconds, self._tell_presence)
        self._revocations = Revocations(reactor)
        self.neighbours = Neighbours(inside.NAME)
        guards.install(self._settings, self._revocations)
        self._watch_sessions()
        LoopingCall(DescriptorWatch(self.log.warn).check).start(CHECK_SECONDS)

    @inlineCallbacks  # type: ignore[untyped-decorator]
    def onJoin(self, details: Any) -> Generator[Any, Any, None]:
        inside.component = self
        inside.router = self._transport._router
        tuning.install(self._settings, inside.router._factory._routers.values())
        for name, procedure in {
            "ping": lambda: {},  # noqa: PIE807 (Autobahn registers only functions)
            "internal.all_metrics": monitoring.all_metrics,
            "internal.router.online": self._attendance.snapshot,
            "internal.router.lease": self._attendance.lease,
            "internal.router.session": self._session,
            "internal.router.revoke": self._revocations.revoke,
            "internal.router.unowned": self._unowned,
            "internal.router.logins": self._revocations.in_use,
            "internal.router.metrics": monitoring.own_metrics,
            "internal.router.reach": self.neighbours.reach,
            "internal.router.way": self.neighbours.way,
        }.items():
            yield self.register(procedure, uris.full(name))

    def _watch_sessions(self) -> None:
        """In both realms. The meta event `on_leave` would not say who left."""
        joined, left = Router._session_joined, Router._session_left

        def on_join(router: Any, session: Any, details: Any) -> None:
            joined(router, session, details)
            if is_connection(router, session):
                self._revocations.joined(session)
                if details.authrole == uris.PLAYER:
                    self._attendance.connect(details.authid)
                elif inside.service_name(session) == "auth":
                    self._attendance.sign_in_available()

        def on_leave(router: Any, session: Any, details: Any, reason: Any) -> None:
            left(router, session, details, reason)
            if is_connection(router, session):
                self._revocations.left(session)
                if details.authrole == uris.PLAYER:
                    self._attendance.disconnect(details.authid)
                elif name := inside.service_name(session):
                    self._service_left(router, name, session._authextra.get("instance", ""))

        Router._session_joined, Router._session_left = on_join, on_leave

    def _service_left(self, router: Any, name: str, instance: str) -> None:
        left = ServiceLeft(service=name, router=inside.NAME)
        if router is inside.router:
            left["instance"] = instance
            self.neighbours.left(instance)
            reactor.callLater(_DESERTED_SECONDS, self._send_away_if_deserted)
        # Later, when its registrations are gone.
        reactor.callLater(0, self.tell, uris.SERVICE_LEFT, left)

    @property
    def is_one_of_several(self) -> bool:
        return self.neighbours.exist or self._settings.routers > 1

    @property
    def is_deserted(self) -> bool:
        """Whether no service is here, so that a client would be better off at another router."""
        services = map(inside.service_name, inside.sessions(uris.SERVICE))
        return self.is_one_of_several and not any(services)

    def _send_away_if_deserted(self) -> None:
        if self.is_deserted:
            self.log.warn("No service reaches this router, so its clients are sent away")
            inside.drop_clients()

    def tell(self, topic: Uri[T], event: T) -> None:
        self.publish(uris.full(topic), event, options=_SERVICES_ONLY)

    def _tell_presence(self, event: PresenceChange) -> None:
        self.tell(uris.PRESENCE, event)

    def _session(self, session_id: int) -> Connection:
        session = inside.router._session_id_to_session.get(session_id)
        if session is None or session._transport is None:
            return {"address": GONE, "token": None}
        address = address_of(session._transport._transport_details, self._settings.trusted_proxies)
        no_delay = session._transport.transport.getTcpNoDelay()
        return {"address": address, "token": token_of(session), "noDelay": no_delay}

    def _unowned(self, game_ids: list[str]) -> list[str]:
        owner = inside.router._dealer._registration_map.get_observation
        return [id_ for id_ in game_ids if owner(uris.full(uris.game(id_)), "prefix") is None]
