"""A game's chat for a report, read from the database so that the game need not be loaded."""

from hexzones.protocol import limits, times
from hexzones.protocol.errors import Forbidden, Invalid, NotFound
from hexzones.protocol.fields import Key
from hexzones.protocol.messages.admin import QuotedLine
from hexzones.protocol.messages.internal import Excerpt
from hexzones.protocol.requests import ById
from hexzones.service.calls import Caller
from hexzones_worker.progress import audience_of
from hexzones_worker.store import Store


class Reported(ById):
    user: Key
    line: Key | None = None
    """The `at` of one of the user's lines."""


async def excerpt(store: Store, caller: Caller, request: Reported) -> Excerpt:
    """A page of lines around the reported one, or else the last page."""
    game = await store.game(request.id)
    if game is None:
        raise NotFound("There is no game with that id.", field="game")
    audience = audience_of(game)
    if audience is not None and not caller.is_service and caller.identity not in audience:
        raise Forbidden("This game is for its players alone.")
    if all(player["id"] != request.user for player in game["players"]):
        raise Invalid("That user does not play in this game.", field="user")
    lines: list[QuotedLine] = []
    for event in await store.chat(request.id):
        user, at = game["players"][event["seat"]], times.iso(event["at"])
        reported = (user["id"], at) == (request.user, request.line)
        lines.append({"user": user, "text": event["text"], "at": at, "reported": reported})
    centre = next((index for index, line in enumerate(lines) if line["reported"]), len(lines))
    page = lines[: centre + limits.PAGE // 2][-limits.PAGE :]
    return {"lines": page, "watchable": audience is None}
