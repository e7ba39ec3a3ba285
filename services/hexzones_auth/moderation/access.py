"""Who may call `admin.*`."""

from collections.abc import Awaitable, Callable

from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden
from hexzones.service.calls import Caller, Procedure, R
from hexzones_auth.documents import StoredUser
from hexzones_auth.moderation.store import ModerationStore

By = str | None
"""The id of the admin who acts, or None for whoever holds the server's secret."""


def is_admin(user: StoredUser | None) -> bool:
    """A partner or a gateway can sign in as any guest that it made, so those never count."""
    if user is None or "deletedAt" in user or ("external" in user and "key" not in user):
        return False
    return user.get("admin", False) and not user.get("banned", False)


async def check_admin(store: ModerationStore, caller: Caller) -> By:
    """It reads the stored user each time, so that a demotion or a ban holds at once."""
    if caller.is_service:
        return None
    if caller.role != uris.PLAYER or not is_admin(await store.user(caller.authid)):
        raise Forbidden("Only an admin can do this.")
    return caller.authid


def for_admins(
    store: ModerationStore, model: type[R], handler: Callable[[By, R], Awaitable[object]]
) -> Procedure:
    async def checked(caller: Caller, request: R) -> object:
        return await handler(await check_admin(store, caller), request)

    return Procedure(model, checked)
