from functools import partial

from hexzones.protocol import requests, slow_requests, uris
from hexzones.service.calls import ANYONE, PARTNERS, SERVICES, Procedure
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.renames import follow_renames
from hexzones_worker import actions, turns
from hexzones_worker.appearance import appearance_of
from hexzones_worker.archive import Archive
from hexzones_worker.catalog import Catalog
from hexzones_worker.creation import Creation
from hexzones_worker.download import Download
from hexzones_worker.excerpts import Reported, excerpt
from hexzones_worker.ownership import Ownership
from hexzones_worker.player_store import PlayerStore
from hexzones_worker.renames import Renames
from hexzones_worker.store import Store
from hexzones_worker.sweep import Sweep, Which
from hexzones_worker.worker import Worker

GAME_ACTIONS = {
    "state": Procedure(requests.Nothing, actions.state, ANYONE),
    "history": Procedure(requests.History, actions.history, ANYONE),
    "export": Procedure(requests.Nothing, actions.export, ANYONE),
    "record": Procedure(requests.Nothing, actions.record, ANYONE),
    "play": Procedure(requests.Play, actions.play),
    "resign": Procedure(requests.Resign, actions.resign),
    "abort": Procedure(requests.Nothing, actions.abort),
    "draw": Procedure(requests.Draw, actions.draw),
    "takeback": Procedure(requests.Takeback, actions.takeback),
    "chat": Procedure(requests.Chat, actions.chat),
    "claim": Procedure(requests.Nothing, actions.claim),
    "end": Procedure(requests.End, actions.end, SERVICES),
    "turn": Procedure(requests.Nothing, turns.turn, SERVICES),
    "wake": Procedure(requests.Nothing, actions.wake, SERVICES),
}


async def start(host: Host) -> None:
    store = Store(host.database)
    await host.build_indexes(store.create_indexes())
    worker = Worker(host, store, await Presence.open(host.link))
    sweep = Sweep(worker)
    ownership = Ownership(worker, GAME_ACTIONS, sweep.dropped)
    archive = Archive(store)
    players = PlayerStore(host.database)

    host.link.register("game.", ownership.answer, match="prefix")
    host.serve(
        {
            "catalog": Procedure(requests.Nothing, Catalog(host.settings).get, ANYONE),
            "games.appearance": Procedure(requests.Variant, appearance_of, ANYONE),
            "games.create": Procedure(
                requests.CreateGame, Creation(host, store, ownership).create, SERVICES
            ),
            "games.finished": Procedure(requests.Page, archive.finished, PARTNERS),
            "games.of": Procedure(requests.GamesOf, archive.of_user),
            "games.turns": Procedure(slow_requests.Turns, turns.TurnList(host, store).of_caller),
            "internal.games.chat": Procedure(Reported, partial(excerpt, store), SERVICES),
            "games.records": Procedure(requests.OwnRecords, Download(worker, players).records),
            "internal.games.live": Procedure(requests.Page, archive.live, SERVICES),
            "internal.games.awake": Procedure(Which, sweep.awake, SERVICES),
        }
    )
    await host.link.subscribe(uris.SERVICE_LEFT, lambda _: sweep.now())
    await host.link.subscribe(uris.GAME_CONTESTED, lambda _: ownership.rivals.check_now())
    await follow_renames(host, "worker", Renames(host, players, ownership).mend)
    host.spawn(worker.pulse.run())
    host.on_stop += [ownership.hand_over, worker.pulse.confirm]
