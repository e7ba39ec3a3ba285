"""What can be played here, and what a sign-in form needs to know."""

from hexzones.games import installed_games, new_game
from hexzones.protocol.messages import games as messages
from hexzones.protocol.requests import Nothing
from hexzones.service.calls import Caller
from hexzones.service.settings import Settings


class Catalog:
    def __init__(self, settings: Settings) -> None:
        games: list[messages.Kind] = [
            {
                "kind": kind,
                "title": rules.title,
                "seats": new_game(kind).seats,
                "rules": rules.rules,
                "options": rules.options_model.model_json_schema(),
            }
            for kind, rules in installed_games().items()
        ]
        self._catalog: messages.Catalog = {
            "games": games,
            "guests": settings.guests,
            "minPassword": settings.min_password,
            "anonymousWatching": settings.anyone_may_watch,
            "embedOrigins": list(settings.embed_origins),
        }

    async def get(self, caller: Caller, request: Nothing) -> messages.Catalog:
        return self._catalog
