"""Every public procedure and topic, with its types. `*` stands for an id.

After a change here or in the messages, `make protocol` writes what is generated from them.
"""

from typing import NamedTuple

from hexzones.protocol import (
    account_requests,
    admin_requests,
    league_requests,
    people_requests,
    requests,
    slow_requests,
    uris,
)
from hexzones.protocol.fields import Request
from hexzones.protocol.messages import (
    accounts,
    admin,
    appearance,
    games,
    internal,
    leagues,
    people,
    rooms,
    slow,
)
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.sign_in import Authorization, LinkPreview
from hexzones.protocol.requests import ById, Nothing, Page
from hexzones.protocol.users import User


class Signature(NamedTuple):
    request: type[Request]
    reply: object
    makes_id: bool = False
    """The call is safe to repeat only with an `id`, so a client gives it one."""


PROCEDURES = {
    "ping": Signature(Nothing, Empty),
    "catalog": Signature(Nothing, games.Catalog),
    "auth.register": Signature(account_requests.Register, accounts.Credentials),
    "auth.login": Signature(requests.SignIn, accounts.Credentials),
    "auth.guest": Signature(requests.Named, accounts.Credentials),
    "auth.upgrade": Signature(account_requests.Register, User),
    "auth.password": Signature(account_requests.ChangePassword, Empty),
    "auth.link": Signature(account_requests.ByCode, LinkPreview),
    "auth.reset": Signature(account_requests.ResetPassword, accounts.Credentials, makes_id=True),
    "auth.authorize": Signature(Nothing, Authorization),
    "auth.callback": Signature(account_requests.Callback, accounts.Credentials),
    "auth.ensure": Signature(requests.Ensure, accounts.Credentials),
    "auth.me": Signature(Nothing, accounts.Me),
    "auth.user": Signature(ById, User),
    "auth.logout": Signature(Nothing, User),
    "auth.search": Signature(people_requests.Search, people.People),
    "auth.online": Signature(Nothing, people.People),
    "auth.block": Signature(people_requests.Somebody, people.Blocked),
    "auth.unblock": Signature(people_requests.Somebody, people.Blocked),
    "auth.blocked": Signature(Nothing, people.Blocked),
    "auth.rename": Signature(requests.Named, User),
    "auth.delete": Signature(requests.DeleteUser, User),
    "presence.set": Signature(requests.Lease, Empty),
    "lobby.create": Signature(requests.CreateRoom, rooms.Room, makes_id=True),
    "lobby.challenge": Signature(people_requests.Challenge, rooms.Room, makes_id=True),
    "lobby.decline": Signature(ById, rooms.Room),
    "lobby.list": Signature(requests.ListRooms, rooms.RoomPage),
    "lobby.get": Signature(ById, rooms.Room),
    "lobby.mine": Signature(Nothing, rooms.Rooms),
    "lobby.pending": Signature(Nothing, rooms.Pending),
    "lobby.join": Signature(requests.JoinRoom, rooms.Room),
    "lobby.leave": Signature(ById, rooms.Room),
    "lobby.seek": Signature(requests.Seek, rooms.Ticket, makes_id=True),
    "lobby.unseek": Signature(Nothing, Empty),
    "lobby.rematch": Signature(requests.Rematch, rooms.Rematch),
    "lobby.start": Signature(requests.StartRoom, rooms.Room),
    "game.*.state": Signature(Nothing, games.State),
    "game.*.play": Signature(requests.Play, games.MoveUpdate),
    "game.*.resign": Signature(requests.Resign, games.StatusUpdate),
    "game.*.abort": Signature(Nothing, games.StatusUpdate),
    "game.*.draw": Signature(requests.Draw, games.StatusUpdate),
    "game.*.takeback": Signature(requests.Takeback, games.StatusUpdate),
    "game.*.claim": Signature(Nothing, games.StatusUpdate),
    "game.*.chat": Signature(requests.Chat, games.Update, makes_id=True),
    "game.*.history": Signature(requests.History, games.HistoryPage),
    "game.*.export": Signature(Nothing, games.GameFile),
    "game.*.record": Signature(Nothing, games.GameRecord),
    "games.appearance": Signature(requests.Variant, appearance.Appearance),
    "games.of": Signature(requests.GamesOf, games.PastGames),
    "games.turns": Signature(slow_requests.Turns, slow.GameTurns),
    "games.records": Signature(requests.OwnRecords, games.GameRecords),
    "games.finished": Signature(Page, games.FinishedGames),
    "push.state": Signature(Nothing, slow.PushState),
    "push.subscribe": Signature(slow_requests.Subscribe, slow.PushState),
    "push.unsubscribe": Signature(slow_requests.Unsubscribe, slow.PushState),
    "ratings.kinds": Signature(Nothing, accounts.RatedKinds),
    "ratings.top": Signature(league_requests.Top, accounts.Leaderboard),
    "ratings.of": Signature(league_requests.RatingsOf, accounts.UserRatings),
    "league.create": Signature(league_requests.CreateLeague, leagues.NewLeague, makes_id=True),
    "league.defaults": Signature(league_requests.Defaults, leagues.LeagueDefaults),
    "league.mine": Signature(Nothing, leagues.Leagues),
    "league.list": Signature(Page, leagues.LeaguePage),
    "league.find": Signature(league_requests.FindLeague, leagues.League),
    "league.*.state": Signature(league_requests.Look, leagues.League),
    "league.*.games": Signature(league_requests.LeagueGamesPage, leagues.LeagueGames),
    "league.*.join": Signature(league_requests.Join, leagues.League),
    "league.*.ready": Signature(league_requests.Ready, leagues.League),
    "league.*.withdraw": Signature(league_requests.Withdraw, leagues.League),
    "league.*.check": Signature(league_requests.Check, leagues.League),
    "league.*.start": Signature(league_requests.Start, leagues.League),
    "league.*.reset": Signature(league_requests.Reset, leagues.League),
    "league.*.remove": Signature(league_requests.Remove, leagues.League),
    "league.*.award": Signature(league_requests.Award, leagues.League),
    "league.*.pair": Signature(league_requests.Pair, leagues.LeagueGame),
    "league.*.unpair": Signature(league_requests.Unpair, leagues.League),
    "league.*.rest": Signature(league_requests.Rest, leagues.League),
    "league.*.invitation": Signature(league_requests.Invited, leagues.Invitation),
    "league.*.next": Signature(league_requests.NextRound, leagues.League),
    "league.*.pause": Signature(league_requests.Pause, leagues.League),
    "league.*.correct": Signature(league_requests.Correct, leagues.League),
    "league.*.delete": Signature(league_requests.Delete, Empty),
    "league.*.roster": Signature(league_requests.SetRoster, leagues.Roster),
    "league.*.export": Signature(league_requests.Export, leagues.LeagueFile),
    "league.*.records": Signature(Page, leagues.LeagueRecords),
    "auth.report": Signature(admin_requests.MakeReport, Empty),
    "auth.appoint": Signature(admin_requests.Appoint, Empty),
    "admin.health": Signature(Nothing, admin.ServerHealth),
    "admin.users": Signature(admin_requests.FindUsers, admin.FoundUsers),
    "admin.ban": Signature(admin_requests.SwitchUser, admin.UserDetails),
    "admin.mute": Signature(admin_requests.SwitchUser, admin.UserDetails),
    "admin.promote": Signature(admin_requests.SwitchUser, admin.UserDetails),
    "admin.rename": Signature(admin_requests.RenameUser, admin.UserDetails),
    "admin.reset": Signature(admin_requests.ResetUser, admin.AccessLink, makes_id=True),
    "admin.invite": Signature(admin_requests.Invite, admin.AccessLink, makes_id=True),
    "admin.invitations": Signature(Nothing, admin.AccessLinks),
    "admin.withdraw": Signature(ById, Empty),
    "admin.reports": Signature(admin_requests.ListReports, admin.Reports),
    "admin.report": Signature(ById, admin.ReportWithChat),
    "admin.close": Signature(admin_requests.CloseReport, admin.Report),
    "admin.games": Signature(Page, admin.RunningGames),
    "admin.end": Signature(admin_requests.EndGame, Empty),
    "admin.log": Signature(admin_requests.ReadLog, admin.AdminLog),
}

TOPICS: dict[str, object] = {
    "lobby.update": rooms.Room,
    "user.*.notice": rooms.Notice,
    "game.*.update": games.Update,
    "games.over": games.PastGame,
    "league.*.update": leagues.League,
}

INTERNAL_REPLIES: dict[str, object] = {
    "games.create": games.State,
    "game.*.end": internal.Ended,
    "game.*.turn": internal.Turn,
    "game.*.wake": Empty,
    "internal.all_metrics": internal.Metrics,
    "internal.auth.admit": internal.Admission,
    "internal.auth.ban": User,
    "internal.auth.banned": internal.UserIds,
    "internal.auth.create": internal.NewAccount,
    "internal.auth.credential": internal.PartnerTicket,
    "internal.auth.first_admin": internal.FirstAdminLink,
    "internal.auth.find": User,
    "internal.auth.delete": User,
    "internal.auth.holder": User,
    "internal.auth.logins": internal.Logins,
    "internal.auth.password": User,
    "internal.auth.profile": internal.UserProfile,
    "internal.auth.promote": User,
    "internal.auth.renames": internal.Renames,
    "internal.auth.revoke": internal.RevokedTickets,
    "internal.games.awake": internal.AwakeGames,
    "internal.games.chat": internal.Excerpt,
    "internal.games.live": internal.LiveGames,
    "internal.league.ensure": leagues.NewLeague,
    "internal.lobby.block": Empty,
    "internal.lobby.depart": Empty,
    "internal.lobby.premove": Empty,
    "internal.lobby.retitle": Empty,
    "internal.lobby.unlock": Empty,
    "internal.lobby.upcoming": internal.UpcomingRoom,
    "internal.push.tell": Empty,
    "internal.router.lease": Empty,
    "internal.router.online": internal.Online,
    "internal.router.revoke": Empty,
    "internal.router.session": internal.Connection,
    "internal.router.unowned": list[str],
}
"""Of the procedures that only services may call. They are typed, but not in the schema."""


def pattern_of(uri: str) -> str:
    """The key of a URI in `PROCEDURES` or `TOPICS`, if it has one."""
    match uri.removeprefix(uris.PREFIX).split("."):
        case [family, _, action]:
            return f"{family}.*.{action}"
        case parts:
            return ".".join(parts)
