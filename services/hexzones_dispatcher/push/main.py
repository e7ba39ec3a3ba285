from hexzones.protocol import slow_requests, uris
from hexzones.protocol.requests import Nothing
from hexzones.service.calls import SERVICES, Procedure
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.pending import Pending
from hexzones_dispatcher.push.challenges import ChallengeNudges
from hexzones_dispatcher.push.outbox import Outbox, Tell
from hexzones_dispatcher.push.settings import PushSettings
from hexzones_dispatcher.push.store import Store
from hexzones_dispatcher.push.subscriptions import Subscriptions
from hexzones_dispatcher.push.vapid import ServerKey
from hexzones_dispatcher.store import Store as RoomStore

_PLAYERS = frozenset({uris.PLAYER})
"""A subscription belongs to a login, which a partner's user does not have."""


async def serve_push(
    host: Host, rooms: RoomStore, presence: Presence, lifecycle: Lifecycle, pending: Pending
) -> None:
    store, settings = Store(host.database), PushSettings()
    await host.build_indexes(store.create_indexes())
    key = ServerKey(store)
    subscriptions = Subscriptions(host, store, settings, key)
    outbox = Outbox(host, store, settings, presence, key, subscriptions)
    lifecycle.on_challenge.append(ChallengeNudges(host, rooms, presence, outbox).review_now)
    pending.on_depart.append(lambda user: host.spawn(subscriptions.current(user)))
    host.serve(
        {
            "push.state": Procedure(Nothing, subscriptions.state, _PLAYERS),
            "push.subscribe": Procedure(slow_requests.Subscribe, subscriptions.subscribe, _PLAYERS),
            "push.unsubscribe": Procedure(
                slow_requests.Unsubscribe, subscriptions.unsubscribe, _PLAYERS
            ),
            "internal.push.tell": Procedure(Tell, outbox.tell, SERVICES),
        }
    )
    await host.link.subscribe(uris.SERVICE_LEFT, lambda _: outbox.sweep_now())
