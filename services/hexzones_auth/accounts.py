"""Signing up and in. A user with a `key` is an account; any other is a guest."""

from uuid import uuid4

from hexzones.protocol import limits, times, uris
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, Taken, WrongPassword
from hexzones.protocol.messages.accounts import Credentials, Me
from hexzones.protocol.messages.internal import NewAccount, UserProfile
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
from hexzones_auth.renaming import Renaming
from hexzones_auth.store import Store
from hexzones_auth.tokens import Tokens, public

_TAKEN = "That name is taken; choose another."


def check_password(password: str, shortest: int) -> None:
    if len(password) < shortest:
        raise Invalid(
            f"A password is {shortest} to {limits.PASSWORD} characters long.", field="password"
        )


class Accounts:
    def __init__(self, host: Host, store: Store, tokens: Tokens) -> None:
        self._host, self._store, self._tokens = host, store, tokens

    async def register(self, caller: Caller, request: SignIn) -> Credentials:
        if user := await self._add_account(caller, request):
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
        key = name_key(request.username)
        with self._host.limiter.guess(key, await self._host.gate.address(caller)):
            user = await self._store.account(key)
            if user is None or not await verify_password(request.password, user["password"]):
                raise WrongPassword("The name or the password is wrong.", field="password")
        _refuse_banned(user)
        await self._store.change_user(user["_id"], updatedAt=times.now())
        return await self._credentials(user)

    async def guest(self, caller: Caller, request: Named) -> Credentials:
        if not self._host.settings.guests:
            raise Forbidden("This server has no guests; register an account.")
        user = _new_user(display_name(request.username))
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
            user = _new_user(name) | {"external": external}
            if is_partner:
                user["partner"] = caller.authid
            if not await self._store.add_user(user):
                return await self.ensure(caller, request)
        _refuse_banned(user)
        if user["username"] != name:
            user = await Renaming(self._host, self._store).change(user, username=name)
        return await self._credentials(user)

    async def me(self, caller: Caller, request: Nothing) -> Me:
        user = await self._find(caller.user)
        return {**public(user), "admin": user.get("admin", False)}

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

    async def _add_account(self, caller: Caller, request: SignIn) -> StoredUser | None:
        """None if the name is in use."""
        name = display_name(request.username)
        check_password(request.password, self._host.settings.min_password)
        key = name_key(name)
        if await self._store.account(key):
            return None
        self._host.limiter.spend(rates.NEW_USERS, await self._host.gate.address(caller))
        user = _new_user(name) | {"key": key, "password": await hash_password(request.password)}
        return user if await self._store.add_user(user) else None

    async def _credentials(self, user: StoredUser) -> Credentials:
        return {"token": await self._tokens.issue(user["_id"]), "user": public(user)}


def _new_user(name: str) -> StoredUser:
    now = times.now()
    return {"_id": uuid4().hex, "v": FORMAT, "username": name, "createdAt": now, "updatedAt": now}


def _refuse_banned(user: StoredUser) -> None:
    if user.get("banned"):
        raise Forbidden("This user is banned from the server.")
