"""What this router knows of the others, which is only what the services say that they reach."""

import random

from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Way


class Neighbours:
    def __init__(self, name: str) -> None:
        self._name = name
        self._reached: dict[str, list[str]] = {}
        """By replica: the routers that it has a direct link to."""
        self.exist = False
        """Whether there has ever been word of another router."""

    def reach(self, instance: str, routers: list[str]) -> Empty:
        self._reached[instance] = routers
        self.exist |= len(routers) > 1
        return {}

    def left(self, instance: str) -> None:
        self._reached.pop(instance, None)

    def way(self, reached: list[str]) -> Way | None:
        """To a router that is not among `reached`."""
        ways: list[Way] = [
            {"to": router, "via": instance, "over": self._name}
            for instance, routers in self._reached.items()
            for router in routers
            if router not in reached and router != self._name
        ]
        first = min((way["to"] for way in ways), default=None)
        return random.choice([way for way in ways if way["to"] == first]) if ways else None
