"""The games that are not over."""

from hexzones.client import Link
from hexzones.protocol import uris
from hexzones.protocol.admin_requests import EndGame
from hexzones.protocol.errors import NotFound
from hexzones.protocol.fields import is_id
from hexzones.protocol.messages.admin import RunningGames
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.requests import Page
from hexzones_auth.moderation.access import By
from hexzones_auth.moderation.log import Log


class Games:
    def __init__(self, link: Link, log: Log) -> None:
        self._link, self._log = link, log

    async def running(self, by: By, request: Page) -> RunningGames:
        return await self._link.call("internal.games.live", after=request.after)

    async def end(self, by: By, request: EndGame) -> Empty:
        """Without a winner it is aborted, and so unrated."""
        if not is_id(request.game):
            raise NotFound("There is no game with that id.")
        ended = await self._link.call(
            uris.game(request.game, "end"),
            winner=request.winner,
            reason="aborted" if request.winner is None else "abandoned",
            detail="operator",
        )
        if ended["result"].get("detail") == "operator":  # Its players may have been quicker.
            await self._log.add(by, "end", None, request.game, once=True)
        return {}
