"""Who is sent which Update. All of a game's go out on its one topic, each to its own audience."""

from collections.abc import Mapping

from hexzones.client import Link
from hexzones.protocol import uris
from hexzones.protocol.messages.games import Update
from hexzones_worker.progress import Header

Updates = Mapping[int | None, Update]
"""Of one event, by seat. The one under None is for watchers, or if it is alone for everybody."""


def deliver(link: Link, topic: str, header: Header, updates: Updates) -> None:
    """Services get only the watchers' Update, so no computer is sent another seat's secrets."""
    if len(updates) == 1:
        link.publish(topic, updates[None], to=header.audience)
        return
    partner_of, movers = header.document.get("partnerOf", {}), updates[None]["movers"]
    # A partner gets one for each of its users. A client that reads only the first can still play.
    for user in sorted(header.people, key=lambda user: header.seats[user] not in movers):
        audience = [user, partner_of[user]] if user in partner_of else [user]
        link.publish(topic, updates[header.seats[user]], to=audience, but=[uris.SERVICE])
    served = {*header.people, *partner_of.values()} - {uris.SERVICE}
    link.publish(topic, updates[None], to=header.audience, but=sorted(served))
