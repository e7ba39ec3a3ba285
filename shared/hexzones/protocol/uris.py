"""Names on the wire. Code writes a URI without `net.hexzones.`, as the docs do."""

from typing import Any, cast

from hexzones.protocol.messages import internal
from hexzones.protocol.messages.games import PastGame
from hexzones.protocol.messages.rooms import Notice, Room
from hexzones.protocol.typed_uris import game as game
from hexzones.protocol.typed_uris import league as league
from hexzones.protocol.uri_type import Uri

REALM = "hexzones"
PREFIX = "net.hexzones."
ERROR_PREFIX = PREFIX + "error."

ANONYMOUS, PLAYER, PARTNER, SERVICE = "anonymous", "player", "partner", "service"
"""The roles. Every service also joins with the authid `service`."""

LOBBY_UPDATE = cast(Uri[Room], "lobby.update")
GAMES_OVER = cast(Uri[PastGame], "games.over")
GAME_STARTED = cast(Uri[internal.GameStarted], "internal.game_started")
GAME_AWAKE = cast(Uri[internal.AwakeGame], "internal.game_awake")
GAME_CONTESTED = cast(Uri[internal.GameContested], "internal.game_contested")
EVENTS_MISSED = cast(Uri[internal.EventsMissed], "internal.events_missed")
PRESENCE = cast(Uri[internal.PresenceChange], "internal.presence")
SERVICE_LEFT = cast(Uri[internal.ServiceLeft], "internal.service_left")
USER_CHANGED = cast(Uri[internal.UserChanged], "internal.user_changed")
USER_RENAMED = cast(Uri[internal.UserChanged], "internal.user_renamed")


def full(uri: Uri[Any] | str) -> str:
    """`uri` with our prefix, unless it is absolute already."""
    name = str(uri)
    return name if name.startswith(("net.", "wamp.")) else PREFIX + name


def notice(user_id: str) -> Uri[Notice]:
    return cast("Uri[Notice]", f"user.{user_id}.notice")
