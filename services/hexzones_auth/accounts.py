"""Signing up and in. A user with a `key` is an account; any other is a guest."""

from contextlib import suppress
from uuid import uuid4

from hexzones.protocol import limits, times, uris
from hexzones.protocol.account_requests import Register
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, Taken, WrongPassword
from hexzones.protocol.messages.accounts import Credentials, Me
from hexzones.protocol.messages.internal import NewAccount, UserChanged, UserProfile
from hexzones.protocol.names import name_key
from hexzones.protocol.requests import ById, Ensure, Named, Nothing, SignIn
from hexzones.protocol.users import User, find_computer
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password, verify_password
from hexzones_auth.documents import StoredUser
from hexzones_auth.names import display_name, relayed_name
from hexzones_auth.registration import Registration
from hexzones_auth.renaming import Renaming
from hexzones_auth.store import Store
from hexzones_auth.tokens import Tokens, public

_TAKEN = "That name is taken; choose another."
_WRONG = "The name or the password is wrong."


def check_password(password: str, shortest: int, field: str = "password") -> None:
    if len(password) < shortest:
        raise Invalid(
            f"A password is {shortest} to {limits.PASSWORD} characters long.", field=field
        )


class Accounts:
    def __init__(
        self, host: Host, store: Store, tokens: Tokens, registration: Registration
    ) -> None:
        self._host, self._store, self._tokens = host, store, tokens
        self._registration = registration

    async def register(self, caller: Caller, request: Register) -> Credentials:
        if user := await self._add_account(caller, request, request.invitation):
            return await self._credentials(user)
        try:
            return await self.login(caller, request)
        except WrongPassword:
            raise Taken(_TAKEN, field="username") from None

    async def create(self, caller: Caller, request: SignIn) -> NewAccount:
        """As `register`, for gateways whose protocol refuses any name in use."""
        user = await self._add_account(caller, request)
        if user is None:
            raise Taken(_TAKEN, field="username")
        return {**await self._credentials(user), "createdAt": times.iso(user["createdAt"])}

    async def login(self, caller: Caller, request: SignIn) -> Credentials:
        user = await self._authenticate(caller, request)
        refuse_banned(user)
        credentials = await self._credentials(user)
        # A change of password ends the tokens that it finds, and may have missed this one.
        now = await self._store.change_user(user["_id"], updatedAt=times.now())
        if now is None or now.get("password") != user["password"]:
            raise WrongPassword(_WRONG, field="password")
        return credentials

    async def upgrade(self, caller: Caller, request: Register) -> User:
        """Makes a guest an account. Its id stays, and so do its games and its token."""
        user, name = await self._find(caller.user), display_name(request.username)
        if "external" in user:
            raise Forbidden("This user belongs to another service, and cannot become an account.")
        if "key" in user:
            if user["key"] == name_key(name):
                with suppress(WrongPassword):
                    return public(await self._authenticate(caller, request))
            raise Forbidden("You have an account already.")
        hashed = await self._admit(caller, request, request.invitation)
        if hashed is None:
            if "key" in await self._find(caller.user):  # A repeat has overtaken this call.
                return await self.upgrade(caller, request)
            raise Taken(_TAKEN, field="username")
        renaming = Renaming(self._host, self._store)
        return public(await renaming.rename(user, name, as_account=True, password=hashed))

    async def guest(self, caller: Caller, request: Named) -> Credentials:
        if not self._host.settings.guests:
            raise Forbidden("This server has no guests; register an account.")
        user = new_user(display_name(request.username))
        self._host.limiter.spend(rates.NEW_USERS, await self._host.gate.address(caller))
        await self._store.add_user(user)
        return await self._credentials(user)

    async def ensure(self, caller: Caller, request: Ensure) -> Credentials:
        is_partner = caller.role == uris.PARTNER
        name = (display_name if is_partner else relayed_name)(request.username)
        external = f"{caller.authid} {request.external_id}"
        user = await self._store.external_user(external)
        if user is None:
            if caller.relayed_address is not None:
                self._host.limiter.spend(rates.NEW_USERS, caller.relayed_address)
            user = new_user(name) | {"external": external}
            if is_partner:
                user["partner"] = caller.authid
            if not await self._store.add_user(user):
                return await self.ensure(caller, request)
        refuse_banned(user)
        if user["username"] != name and is_partner:
            user = await Renaming(self._host, self._store).change(user, username=name)
        elif user["username"] != name:  # A gateway's client gives a name for each room.
            user = await self._store.change_user(user["_id"], username=name) or user
            self._host.link.publish(uris.USER_CHANGED, UserChanged(user=user["_id"]), to=[])
        return await self._credentials(user)

    async def me(self, caller: Caller, request: Nothing) -> Me:
        user = await self._find(caller.user)
        me: Me = {**public(user), "admin": user.get("admin", False)}
        if "key" in user and "password" not in user:
            me["passwordless"] = True
        return me

    async def user(self, caller: Caller, request: ById) -> User:
        return find_computer(request.id) or public(await self._find(request.id))

    async def profile(self, caller: Caller, request: ById) -> UserProfile:
        user = await self._find(request.id)
        return {
            "user": public(user),
            "partner": user.get("partner"),
            "admin": user.get("admin", False),
            "banned": user.get("banned", False),
            "muted": user.get("muted", False),
            "blocks": user.get("blocks", []),
        }

    async def _find(self, user_id: str) -> StoredUser:
        user = await self._store.user(user_id)
        if user is None:
            raise NotFound("There is no user with that id.")
        return user

    async def _authenticate(self, caller: Caller, request: SignIn) -> StoredUser:
        key = name_key(request.username)
        with self._host.limiter.guess(key, await self._host.gate.address(caller)):
            user = await self._store.account(key)
            stored = user.get("password") if user else None
            if not (user and stored and await verify_password(request.password, stored)):
                raise WrongPassword(_WRONG, field="password")
        return user

    async def _add_account(
        self, caller: Caller, request: SignIn, invitation: str | None = None
    ) -> StoredUser | None:
        """None if the name is in use."""
        hashed = await self._admit(caller, request, invitation)
        if hashed is None:
            return None
        name = display_name(request.username)
        user = new_user(name) | {"key": name_key(name), "password": hashed}
        return user if await self._store.add_user(user) else None

    async def _admit(self, caller: Caller, request: SignIn, invitation: str | None) -> str | None:
        """The hashed password of an account that may be made. None if the name is in use."""
        key = name_key(display_name(request.username))
        check_password(request.password, self._host.settings.min_password)
        if await self._store.account(key):
            return None
        self._host.limiter.spend(rates.NEW_USERS, await self._host.gate.address(caller))
        await self._registration.admit(invitation, key)
        return await hash_password(request.password)

    async def _credentials(self, user: StoredUser) -> Credentials:
        return {"token": await self._tokens.issue(user["_id"]), "user": public(user)}


def new_user(name: str) -> StoredUser:
    now = times.now()
    return {"_id": uuid4().hex, "v": FORMAT, "username": name, "createdAt": now, "updatedAt": now}


def refuse_banned(user: StoredUser) -> None:
    if user.get("banned"):
        raise Forbidden("This user is banned from the server.")
