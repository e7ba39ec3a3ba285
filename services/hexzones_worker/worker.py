"""What all the games of one worker share."""

import time

from hexzones.service.host import Host
from hexzones.service.nudges import Nudges
from hexzones.service.presence import Presence
from hexzones_worker.journal import Journal
from hexzones_worker.pulse import Pulse
from hexzones_worker.reading import Reading
from hexzones_worker.store import Store

_RETURN_SECONDS = 3600


class Worker:
    def __init__(self, host: Host, store: Store, presence: Presence) -> None:
        self.host, self.store, self.presence = host, store, presence
        self.journal, self.pulse = Journal(store), Pulse(host, store)
        self.reading = Reading(host.limiter)
        self.nudges = Nudges(host)
        self.abandons_from = time.monotonic() + min(
            host.settings.game_idle_seconds, _RETURN_SECONDS
        )
        """No idle game is ended sooner: the server may have been off, with its players waiting."""
