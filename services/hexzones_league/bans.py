"""Removes a banned user from every league that is not finished."""

from contextlib import suppress

from hexzones.protocol import uris
from hexzones.protocol.errors import NotFound
from hexzones.service.host import Host
from hexzones_league.entries import Entries
from hexzones_league.store import Store


async def follow_bans(host: Host, store: Store, entries: Entries) -> None:
    async def remove_if_banned(user_id: str) -> None:
        with suppress(NotFound):
            profile = await host.users.get(user_id)
            if profile.banned and "deleted" not in profile.user:  # `renames` withdraws those.
                for league_id in await store.open_with(user_id):
                    await entries.take_out(league_id, user_id, removed=True)

    async def sweep() -> None:
        """Finds the bans that were made while this service was away."""
        for user_id in await store.active_entrants():
            await remove_if_banned(user_id)

    host.every(host.settings.sweep_seconds, sweep)
    await host.link.subscribe(
        uris.USER_CHANGED, lambda change: host.spawn(remove_if_banned(change["user"]))
    )
