from hexzones.service.backups import Collection

COLLECTIONS = {
    "coordinator_names": Collection(follows_from=("users",)),
    "gateway_cursor": Collection(follows_from=("coordinator_names", "tictactoe_sessions")),
    "hexammon_feeds": Collection(follows_from=("rooms",)),
    "hexode_listeners": Collection(follows_from=("rooms",)),
    "tictactoe_sessions": Collection(follows_from=("rooms",)),
}
