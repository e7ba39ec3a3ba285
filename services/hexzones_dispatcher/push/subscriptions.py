"""The procedures under `push.`: which browsers a user wants to be told in, and of what."""

from datetime import timedelta

from hexzones.protocol import limits, times
from hexzones.protocol.errors import Forbidden, Invalid
from hexzones.protocol.messages.slow import PushState
from hexzones.protocol.requests import Nothing
from hexzones.protocol.slow_requests import Subscribe, Unsubscribe
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones_dispatcher.push.documents import Subscription
from hexzones_dispatcher.push.hosts import origin_of, service_of
from hexzones_dispatcher.push.settings import PushSettings
from hexzones_dispatcher.push.store import Store, digest
from hexzones_dispatcher.push.vapid import ServerKey, checked_keys


class Subscriptions:
    def __init__(self, host: Host, store: Store, settings: PushSettings, key: ServerKey) -> None:
        self._host, self._store, self._settings, self._key = host, store, settings, key

    async def state(self, caller: Caller, request: Nothing) -> PushState:
        return await self._state(caller.user)

    async def subscribe(self, caller: Caller, request: Subscribe) -> PushState:
        if not self._settings.push:
            raise Forbidden("This server sends no notifications.")
        self._host.limiter.spend(rates.SUBSCRIPTIONS, caller.user)
        if service_of(request.endpoint, self._settings.push_hosts) is None:
            where = origin_of(request.endpoint) or "That address"
            raise Invalid(
                f"{where} is not a push service that this server posts to; "
                "its operator can add one to HEXZONES_PUSH_HOSTS.",
                field="endpoint",
            )
        keys = checked_keys(request.keys.p256dh, request.keys.auth)
        if (login := await self._host.gate.login(caller)) is None:
            raise Forbidden("Only a player subscribes, on their own connection.")
        await self._store.put_subscription(
            {
                "_id": digest(request.endpoint),
                "v": FORMAT,
                "user": caller.user,
                "login": login,
                "endpoint": request.endpoint,
                "keys": keys,
                "kinds": list(dict.fromkeys(request.kinds)),
                "expiresAt": times.now() + timedelta(days=self._host.settings.token_days),
            }
        )
        return await self._state(caller.user)

    async def unsubscribe(self, caller: Caller, request: Unsubscribe) -> PushState:
        await self._store.delete_subscriptions(caller.user, [digest(request.endpoint)])
        return await self._state(caller.user)

    async def current(self, user: str) -> list[Subscription]:
        """Deletes those past the limit, and those whose login has ended for whatever reason."""
        stored = await self._store.subscriptions_of([user])
        if not stored:
            return []
        logins = (await self._host.link.call("internal.auth.logins", user))["logins"]
        if "deleted" in (await self._host.users.get(user)).user:
            logins = []  # Auth may not have got to them yet.
        kept = [each for each in stored if each["login"] in logins][: limits.PUSH_SUBSCRIPTIONS]
        await self._store.delete_subscriptions(user, [s["_id"] for s in stored if s not in kept])
        return kept

    async def _state(self, user: str) -> PushState:
        return {
            "key": (await self._key.get())["public"] if self._settings.push else None,
            "subscriptions": [
                {"endpoint": each["endpoint"], "kinds": each["kinds"]}
                for each in await self.current(user)
            ],
        }
