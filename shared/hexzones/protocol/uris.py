"""Names on the wire. Code writes a URI without `net.hexzones.`, as the docs do."""

REALM = "hexzones"
PREFIX = "net.hexzones."
ERROR_PREFIX = PREFIX + "error."

ANONYMOUS, PLAYER, PARTNER, SERVICE = "anonymous", "player", "partner", "service"
"""The roles. Every service also joins with the authid `service`."""

LOBBY_UPDATE = "lobby.update"
GAMES_OVER = "games.over"
GAME_STARTED = "internal.game_started"
GAME_ADOPTED = "internal.game_adopted"
COMPUTERS_WANTED = "internal.computers_wanted"
PRESENCE = "internal.presence"
SERVICE_LEFT = "internal.service_left"
USER_CHANGED = "internal.user_changed"


def full(uri: str) -> str:
    """`uri` with our prefix, unless it is absolute already."""
    return uri if uri.startswith(("net.", "wamp.")) else PREFIX + uri


def game(game_id: str, action: str = "") -> str:
    return f"game.{game_id}.{action}"


def notice(user_id: str) -> str:
    return f"user.{user_id}.notice"


def league(league_id: str, action: str) -> str:
    return f"league.{league_id}.{action}"
