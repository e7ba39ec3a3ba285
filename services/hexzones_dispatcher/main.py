from hexzones.protocol import people_requests, requests, uris
from hexzones.service.calls import PARTNERS, SERVICES, Procedure
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.renames import follow_renames
from hexzones.service.results import follow_results
from hexzones_dispatcher.challenges import Challenges
from hexzones_dispatcher.copy_store import CopyStore
from hexzones_dispatcher.leases import Leases
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.lobby import Lobby
from hexzones_dispatcher.pending import Pending
from hexzones_dispatcher.premoves import Premoves
from hexzones_dispatcher.push.main import serve_push
from hexzones_dispatcher.quick_match import QuickMatch
from hexzones_dispatcher.rematch import Rematches
from hexzones_dispatcher.renames import Renames, Retitle
from hexzones_dispatcher.store import Store


async def start(host: Host) -> None:
    store = Store(host.database)
    await host.build_indexes(store.create_indexes())
    presence = await Presence.open(host.link)
    lifecycle = Lifecycle(host, store, presence)
    lobby = Lobby(host, store, lifecycle)
    challenges = Challenges(host, store, lifecycle, lobby)
    quick_match = QuickMatch(host, store, lifecycle, presence)
    pending = Pending(host, store, lifecycle, presence)
    premoves = Premoves(lifecycle)
    leases = Leases(host, store)
    copies = CopyStore(host.database)
    await host.build_indexes(copies.create_indexes())
    renames = Renames(host, store, copies, lifecycle)
    host.serve(
        {
            "lobby.create": Procedure(requests.CreateRoom, lobby.create),
            "lobby.challenge": Procedure(people_requests.Challenge, challenges.challenge),
            "lobby.decline": Procedure(requests.ById, challenges.decline),
            "lobby.list": Procedure(requests.ListRooms, lobby.list),
            "lobby.get": Procedure(requests.ById, lobby.get),
            "lobby.mine": Procedure(requests.Nothing, lobby.mine),
            "lobby.pending": Procedure(requests.Nothing, pending.get),
            "lobby.join": Procedure(requests.JoinRoom, lobby.join),
            "lobby.leave": Procedure(requests.ById, lobby.leave),
            "lobby.start": Procedure(requests.StartRoom, lobby.start, PARTNERS),
            "lobby.seek": Procedure(requests.Seek, quick_match.seek),
            "lobby.unseek": Procedure(requests.Nothing, quick_match.unseek),
            "lobby.rematch": Procedure(requests.Rematch, Rematches(host, lifecycle).ask),
            "presence.set": Procedure(requests.Lease, leases.set, PARTNERS),
            "internal.lobby.block": Procedure(people_requests.Block, pending.block, SERVICES),
            "internal.lobby.depart": Procedure(requests.Departure, pending.depart, SERVICES),
            "internal.lobby.retitle": Procedure(Retitle, renames.retitle, SERVICES),
            "internal.lobby.unlock": Procedure(requests.JoinRoom, lobby.unlock, SERVICES),
            "internal.lobby.premove": Procedure(requests.Premove, premoves.make, SERVICES),
            "internal.lobby.upcoming": Procedure(requests.ById, premoves.upcoming, SERVICES),
        }
    )
    await serve_push(host, store, presence, lifecycle, pending)
    await follow_results(host, "dispatcher", lifecycle.games_ended)
    await follow_renames(host, "dispatcher", renames.mend)
    sweep_queues = host.every(host.settings.sweep_seconds, quick_match.sweep)

    def take_over(_: object) -> None:
        lifecycle.start_stalled_now()
        sweep_queues()
        pending.sweep_now()

    await host.link.subscribe(uris.SERVICE_LEFT, take_over)
