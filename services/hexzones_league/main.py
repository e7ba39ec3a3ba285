from hexzones.protocol import league_requests as requests
from hexzones.protocol import uris
from hexzones.protocol.requests import Nothing, Page
from hexzones.service.calls import ANYONE, SERVICES, Procedure
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.renames import follow_renames
from hexzones.service.results import follow_results
from hexzones_league.announcer import Announcer
from hexzones_league.arbiter import Arbiter
from hexzones_league.bans import follow_bans
from hexzones_league.creation import Creation
from hexzones_league.editor import Editor
from hexzones_league.entries import Entries
from hexzones_league.games import Games
from hexzones_league.listing import Listing
from hexzones_league.organiser import Organiser
from hexzones_league.paperwork import Paperwork
from hexzones_league.ratings.ratings import Ratings
from hexzones_league.ratings.store import Store as RatingStore
from hexzones_league.renames import Renames
from hexzones_league.store import Store
from hexzones_league.summons import Summons
from hexzones_league.views import Views

_RECALL_SECONDS = 86_400


async def start(host: Host) -> None:
    await _serve_leagues(host)
    await _serve_ratings(host)


async def _serve_leagues(host: Host) -> None:
    store = Store(host.database)
    await host.build_indexes(store.create_indexes())
    presence = await Presence.open(host.link)
    editor = Editor(host, store, presence)
    views = Views(host.settings, editor.moment)
    Announcer(host, store, editor, presence, views)
    editor.on_tick.append(Summons(host, presence).review)
    games = Games(host, store, editor)
    creation = Creation(host, store, editor, views)
    entries = Entries(host, store, editor, games, views)
    organiser = Organiser(host, store, editor, games, entries, views)
    listing = Listing(host, store, editor)
    arbiter = Arbiter(editor, games, listing, organiser, views)
    paperwork = Paperwork(editor, organiser, views)
    host.serve(
        {
            "league.create": Procedure(requests.CreateLeague, creation.create),
            "league.defaults": Procedure(requests.Defaults, creation.defaults),
            "league.mine": Procedure(Nothing, entries.mine),
            "league.list": Procedure(Page, entries.list),
            "league.find": Procedure(requests.FindLeague, entries.find, ANYONE),
            "internal.league.ensure": Procedure(requests.EnsureLeague, creation.ensure, SERVICES),
        }
    )
    host.serve_under(
        "league.",
        {
            "state": Procedure(requests.Look, entries.state, ANYONE),
            "games": Procedure(requests.LeagueGamesPage, listing.games, ANYONE),
            "records": Procedure(Page, listing.records),
            "invitation": Procedure(requests.Invited, entries.invitation, ANYONE),
            "join": Procedure(requests.Join, entries.join),
            "ready": Procedure(requests.Ready, entries.ready),
            "rest": Procedure(requests.Rest, entries.rest),
            "withdraw": Procedure(requests.Withdraw, entries.withdraw),
            "check": Procedure(requests.Check, organiser.check),
            "start": Procedure(requests.Start, organiser.start),
            "next": Procedure(requests.NextRound, organiser.next),
            "pause": Procedure(requests.Pause, organiser.pause),
            "reset": Procedure(requests.Reset, organiser.reset),
            "remove": Procedure(requests.Remove, organiser.remove),
            "delete": Procedure(requests.Delete, organiser.delete),
            "roster": Procedure(requests.SetRoster, paperwork.roster),
            "export": Procedure(requests.Export, paperwork.export),
            "award": Procedure(requests.Award, arbiter.award),
            "correct": Procedure(requests.Correct, arbiter.correct),
            "pair": Procedure(requests.Pair, arbiter.pair),
            "unpair": Procedure(requests.Unpair, arbiter.unpair),
        },
    )
    await host.link.subscribe(uris.GAMES_OVER, games.game_ended)
    await host.link.subscribe(uris.SERVICE_LEFT, lambda _: games.audit_now())
    await follow_bans(host, store, entries)
    await follow_renames(host, "league", Renames(host, store, editor, games).mend)


async def _serve_ratings(host: Host) -> None:
    store = RatingStore(host.database)
    await host.build_indexes(store.create_indexes())
    ratings = Ratings(host, store)
    host.serve(
        {
            "ratings.kinds": Procedure(Nothing, ratings.kinds),
            "ratings.top": Procedure(requests.Top, ratings.top),
            "ratings.of": Procedure(requests.RatingsOf, ratings.of),
        }
    )
    host.every(_RECALL_SECONDS, store.recall_opponents)
    await follow_results(host, "ratings", ratings.games_ended)
