"""Signing in through the OpenID Connect provider. Nothing is stored between its two calls."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from hexzones.protocol import uris
from hexzones.protocol.account_requests import Callback
from hexzones.protocol.errors import Forbidden, Invalid, Taken, Unauthorized
from hexzones.protocol.messages.accounts import Credentials
from hexzones.protocol.messages.sign_in import Authorization
from hexzones.protocol.names import name_key
from hexzones.protocol.requests import Nothing
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.errors import StartError
from hexzones.service.host import Host
from hexzones.service.settings import Settings
from hexzones_auth.accounts import new_user, refuse_banned
from hexzones_auth.documents import StoredUser
from hexzones_auth.names import LONGEST, display_name
from hexzones_auth.registration import Registration
from hexzones_auth.renaming import Renaming
from hexzones_auth.store import Store
from hexzones_auth.tokens import Token, Tokens, public

if TYPE_CHECKING:
    from hexzones_auth.provider import Person, Provider


class OpenId:
    def __init__(
        self, host: Host, store: Store, tokens: Tokens, registration: Registration
    ) -> None:
        self._host, self._store, self._tokens = host, store, tokens
        self._registration = registration
        self._provider = _load_provider(host.settings)

    async def authorize(self, caller: Caller, request: Nothing) -> Authorization:
        provider, secret = await self._provider_for(caller), secrets.token_hex(24)
        return {"url": await provider.authorization_url(provider.flow(secret)), "secret": secret}

    async def callback(self, caller: Caller, request: Callback) -> Credentials:
        provider = await self._provider_for(caller)
        flow = provider.flow(request.secret)
        if not hmac.compare_digest(flow.state.encode(), request.state.encode()):
            raise Unauthorized("This sign-in was not begun in this browser tab. Start again.")
        # The provider takes a code only once, so a repeat has to find the first call's token.
        token = provider.derive("token", f"{request.secret} {request.code}")
        with suppress(Unauthorized):
            return {"token": token, "user": await self._tokens.holder(caller, Token(token=token))}
        person = await provider.identify(flow, request.code)
        user = await self._store.subject_user(person.subject)
        if user is None:
            self._host.limiter.spend(rates.NEW_USERS, await self._host.gate.address(caller))
            await self._registration.admit(request.invitation, person.subject)
            user = await self._add_account(person, await self._guest(caller))
        refuse_banned(user)
        return {"token": await self._tokens.issue(user["_id"], token=token), "user": public(user)}

    async def _provider_for(self, caller: Caller) -> "Provider":
        if self._provider is None:
            raise Forbidden("This server has no sign-in provider; use a name and a password.")
        self._host.limiter.spend(rates.SIGN_INS, await self._host.gate.address(caller))
        return self._provider

    async def _guest(self, caller: Caller) -> StoredUser | None:
        """The caller, if a guest that can become an account."""
        user = await self._store.user(caller.user) if caller.role == uris.PLAYER else None
        return None if user is None or "key" in user or "external" in user else user

    async def _add_account(self, person: "Person", guest: StoredUser | None) -> StoredUser:
        """Never an existing account: whoever has the same name there need not be the same here."""
        for name in _names_to_try(person.names):
            if guest:
                with suppress(Taken):
                    return await Renaming(self._host, self._store).rename(
                        guest, name, as_account=True, subject=person.subject
                    )
            else:
                user = new_user(name) | {"key": name_key(name), "subject": person.subject}
                if await self._store.add_user(user):
                    return user
            if made_meanwhile := await self._store.subject_user(person.subject):
                return made_meanwhile
        raise Taken("No free name was found for you. Start again.")


def _names_to_try(wishes: list[str]) -> Iterator[str]:
    """The first wish that is allowed here, and then that with a number."""
    name = "Member"
    for wish in reversed(wishes):
        with suppress(Invalid):
            name = display_name(wish[:LONGEST])
    yield name
    for number in (*range(2, 10), *(secrets.randbelow(9000) + 1000 for _ in range(10))):
        with suppress(Invalid):
            yield display_name(f"{name[: LONGEST - 5]} {number}")


def _load_provider(settings: Settings) -> "Provider | None":
    """Only a server that has a provider pays for importing Authlib."""
    if settings.oidc_issuer is None:
        return None
    if not (settings.oidc_client_id and settings.public_url):
        raise StartError(
            "HEXZONES_OIDC_ISSUER needs HEXZONES_OIDC_CLIENT_ID and HEXZONES_PUBLIC_URL as well."
        )
    from hexzones_auth.provider import Provider

    return Provider(settings)
