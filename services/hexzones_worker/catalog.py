"""What can be played here, and what a sign-in form needs to know."""

from functools import lru_cache

from hexzones.games import installed_games, new_game
from hexzones.games.draft import Draft, current_draft
from hexzones.games.optional import appearance_of, tagline_of
from hexzones.games.registry import SPIEL_PREFIX, draft_fault
from hexzones.games.thumbnails import thumbnail
from hexzones.protocol.messages import games as messages
from hexzones.protocol.requests import Nothing
from hexzones.records.formats import FORMATS
from hexzones.service.calls import Caller
from hexzones.service.settings import Settings


class Catalog:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        _games(current_draft())

    async def get(self, caller: Caller, request: Nothing) -> messages.Catalog:
        settings, draft = self._settings, current_draft()
        catalog: messages.Catalog = {
            "games": _games(draft),
            "guests": settings.guests,
            "minPassword": settings.min_password,
            "anonymousWatching": settings.anyone_may_watch,
            "embedOrigins": list(settings.embed_origins),
            "registration": settings.registration,
            "provider": None,
        }
        if settings.oidc_issuer:
            name, registration = settings.oidc_name, settings.oidc_registration
            catalog["provider"] = {"name": name, "registration": registration}
        if draft:
            catalog["draft"] = {
                "kind": draft.kind,
                "file": draft.path.name,
                "revision": draft.revision,
                "fault": draft_fault(draft),
            }
        return catalog


@lru_cache(maxsize=1)
def _games(draft: Draft | None) -> list[messages.Kind]:
    """Only a change of the draft changes them. OpenSpiel's many games come last."""
    kinds = sorted(installed_games(), key=lambda kind: kind.startswith(SPIEL_PREFIX))
    return [_entry(kind) for kind in kinds]


def _entry(kind: str) -> messages.Kind:
    game = new_game(kind)
    appearance = appearance_of(game)
    return {
        "kind": kind,
        "title": game.title,
        "seats": game.seats,
        "rules": game.rules,
        "options": game.options_model.model_json_schema(),
        "tagline": tagline_of(game),
        "thumbnail": thumbnail(appearance) if appearance else None,
        "fileFormat": FORMATS[kind].suffix if kind in FORMATS else None,
    }
