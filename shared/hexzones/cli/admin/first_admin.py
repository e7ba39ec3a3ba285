"""The link that makes a server's first admin, as `serve` and `admin first` print it."""

from hexzones.cli.admin.server import Server
from hexzones.cli.launcher import network
from hexzones.service.settings import Settings


async def first_admin_offer(settings: Settings) -> str | None:
    """None if there is an admin. Any earlier link stops working."""
    path = (await Server(None, settings).call("internal.auth.first_admin"))["path"]
    if path is None:
        return None
    # A container has no data folder, and its network address is not the one that players use.
    on_host = settings.public_url or "data" in settings.model_fields_set
    site = network.players_url(settings) if on_host else f"http://127.0.0.1:{settings.port}"
    return f"To become the first admin, open this link within a day:\n  {site}{path}"
