from hexzones.protocol import account_requests, people_requests, requests, uris
from hexzones.service.calls import ANYONE, PARTNERS, PLAYERS, SERVICES, Procedure
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_auth import administration
from hexzones_auth.accounts import Accounts
from hexzones_auth.administration import Administration
from hexzones_auth.blocks import Blocks
from hexzones_auth.deletion import Deletion
from hexzones_auth.links import Links
from hexzones_auth.moderation.log import Log
from hexzones_auth.moderation.procedures import procedures
from hexzones_auth.moderation.store import ModerationStore
from hexzones_auth.moderation.users import Users
from hexzones_auth.openid import OpenId
from hexzones_auth.passwords import Passwords
from hexzones_auth.people import People
from hexzones_auth.people_store import PeopleStore
from hexzones_auth.registration import Registration
from hexzones_auth.renaming import Renaming
from hexzones_auth.store import Store
from hexzones_auth.tokens import Admit, Token, Tokens


async def start(host: Host) -> None:
    store = Store(host.database)
    await host.build_indexes(store.create_indexes())
    links = Links(host.database, host.settings.secret.get_secret_value())
    await host.build_indexes(links.create_indexes())
    tokens = Tokens(host, store)
    revoke_missed = host.every(host.settings.sweep_seconds, tokens.revoke_missed)
    await host.link.subscribe(uris.SERVICE_LEFT, lambda _: revoke_missed())
    accounts = Accounts(host, store, tokens, Registration(host.settings.registration, links))
    passwords = Passwords(host, store, tokens, links)
    openid = OpenId(host, store, tokens, Registration(host.settings.oidc_registration, links))
    moderation = ModerationStore(host.database)
    await host.build_indexes(moderation.create_indexes())
    renaming = Renaming(host, store)
    users = Users(host, moderation, tokens, links, renaming)
    admin = Administration(host, store, tokens, users, Log(moderation))
    host.serve(procedures(host, moderation, users, links))
    people_store = PeopleStore(host.database)
    people = People(host, people_store, await Presence.open(host.link))
    blocks = Blocks(host, people_store, people)
    deletion = Deletion(host, store, tokens, links, moderation)
    host.serve(
        {
            "auth.register": Procedure(account_requests.Register, accounts.register, ANYONE),
            "auth.login": Procedure(requests.SignIn, accounts.login, ANYONE),
            "auth.guest": Procedure(requests.Named, accounts.guest, ANYONE),
            "auth.upgrade": Procedure(account_requests.Register, accounts.upgrade, PLAYERS),
            "auth.password": Procedure(account_requests.ChangePassword, passwords.change, PLAYERS),
            "auth.link": Procedure(account_requests.ByCode, passwords.preview, ANYONE),
            "auth.reset": Procedure(account_requests.ResetPassword, passwords.reset, ANYONE),
            "auth.authorize": Procedure(requests.Nothing, openid.authorize, ANYONE),
            "auth.callback": Procedure(account_requests.Callback, openid.callback, ANYONE),
            "auth.ensure": Procedure(requests.Ensure, accounts.ensure, PARTNERS),
            "auth.me": Procedure(requests.Nothing, accounts.me),
            "auth.user": Procedure(requests.ById, accounts.user),
            "auth.logout": Procedure(requests.Nothing, tokens.logout),
            "auth.search": Procedure(people_requests.Search, people.search),
            "auth.online": Procedure(requests.Nothing, people.online),
            "auth.block": Procedure(people_requests.Somebody, blocks.block),
            "auth.unblock": Procedure(people_requests.Somebody, blocks.unblock),
            "auth.blocked": Procedure(requests.Nothing, blocks.blocked),
            "internal.auth.find": Procedure(people_requests.Somebody, people.find, SERVICES),
            "auth.rename": Procedure(requests.Named, renaming.rename_guest),
            "auth.delete": Procedure(requests.DeleteUser, deletion.delete),
            "internal.auth.delete": Procedure(requests.Named, deletion.delete_named, SERVICES),
            "internal.auth.renames": Procedure(requests.Page, renaming.changes, SERVICES),
            "internal.auth.admit": Procedure(Admit, tokens.admit, SERVICES),
            "internal.auth.holder": Procedure(Token, tokens.holder, SERVICES),
            "internal.auth.logins": Procedure(requests.ById, tokens.logins, SERVICES),
            "internal.auth.profile": Procedure(requests.ById, accounts.profile, SERVICES),
            "internal.auth.create": Procedure(requests.SignIn, accounts.create, SERVICES),
            "internal.auth.ban": Procedure(administration.Switch, admin.ban, SERVICES),
            "internal.auth.banned": Procedure(administration.Among, admin.banned, SERVICES),
            "internal.auth.promote": Procedure(administration.Switch, admin.promote, SERVICES),
            "internal.auth.password": Procedure(requests.SignIn, admin.reset_password, SERVICES),
            "internal.auth.credential": Procedure(administration.Partner, admin.issue, SERVICES),
            "internal.auth.revoke": Procedure(administration.Partner, admin.revoke, SERVICES),
        }
    )
