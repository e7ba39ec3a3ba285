"""What can be played here, and what a sign-in form needs to know."""

from hexzones.games import installed_games, new_game
from hexzones.games.thumbnails import thumbnail
from hexzones.protocol.messages import games as messages
from hexzones.protocol.requests import Nothing
from hexzones.service.calls import Caller
from hexzones.service.settings import Settings


class Catalog:
    def __init__(self, settings: Settings) -> None:
        games = [_entry(kind) for kind in installed_games()]
        self._catalog: messages.Catalog = {
            "games": games,
            "guests": settings.guests,
            "minPassword": settings.min_password,
            "anonymousWatching": settings.anyone_may_watch,
            "embedOrigins": list(settings.embed_origins),
        }

    async def get(self, caller: Caller, request: Nothing) -> messages.Catalog:
        return self._catalog


def _entry(kind: str) -> messages.Kind:
    game = new_game(kind)
    return {
        "kind": kind,
        "title": game.title,
        "seats": game.seats,
        "rules": game.rules,
        "options": game.options_model.model_json_schema(),
        "tagline": game.tagline,
        "thumbnail": thumbnail(game.appearance) if game.appearance else None,
    }
