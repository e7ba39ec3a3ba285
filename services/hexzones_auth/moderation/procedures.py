"""Maps the URIs of moderation to their handlers."""

from hexzones.protocol import admin_requests as requests
from hexzones.protocol.requests import ById, Nothing, Page
from hexzones.service.calls import SERVICES, Procedure
from hexzones.service.host import Host
from hexzones_auth.links import Links
from hexzones_auth.moderation.access import for_admins
from hexzones_auth.moderation.admission import Admission
from hexzones_auth.moderation.games import Games
from hexzones_auth.moderation.health import Health
from hexzones_auth.moderation.log import Log
from hexzones_auth.moderation.reports import Reports
from hexzones_auth.moderation.store import ModerationStore
from hexzones_auth.moderation.users import Users


def procedures(
    host: Host, store: ModerationStore, users: Users, links: Links
) -> dict[str, Procedure]:
    log, reports, admission = Log(store), Reports(host, store), Admission(host, store, links)
    games = Games(host.link, log)
    return {
        "auth.report": Procedure(requests.MakeReport, reports.make),
        "auth.appoint": Procedure(requests.Appoint, admission.appoint),
        "internal.auth.first_admin": Procedure(Nothing, admission.first_link, SERVICES),
        "admin.health": for_admins(store, Nothing, Health(host, store).check),
        "admin.users": for_admins(store, requests.FindUsers, users.find),
        "admin.ban": for_admins(store, requests.SwitchUser, users.ban),
        "admin.mute": for_admins(store, requests.SwitchUser, users.mute),
        "admin.promote": for_admins(store, requests.SwitchUser, users.promote),
        "admin.rename": for_admins(store, requests.RenameUser, users.rename),
        "admin.reset": for_admins(store, requests.ResetUser, admission.reset),
        "admin.invite": for_admins(store, requests.Invite, admission.invite),
        "admin.invitations": for_admins(store, Nothing, admission.invitations),
        "admin.withdraw": for_admins(store, ById, admission.withdraw),
        "admin.reports": for_admins(store, requests.ListReports, reports.page),
        "admin.report": for_admins(store, ById, reports.with_chat),
        "admin.close": for_admins(store, requests.CloseReport, reports.close),
        "admin.games": for_admins(store, Page, games.running),
        "admin.end": for_admins(store, requests.EndGame, games.end),
        "admin.log": for_admins(store, requests.ReadLog, log.read),
    }
