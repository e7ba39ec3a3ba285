"""A service's link to every router. Routers do not talk to each other: the services join them."""

from hexzones.service.routers.claims import Claim
from hexzones.service.routers.link import Routers

__all__ = ["Claim", "Routers"]
