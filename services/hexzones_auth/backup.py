from hexzones.service.backups import Collection

COLLECTIONS = {
    "admin_log": Collection(follows_from=("users",)),
    "reports": Collection(follows_from=("users", "games", "events")),
    "links": Collection(follows_from=("users",)),
    "tokens": Collection(follows_from=("users",)),
    "users": Collection(is_history=True),
}
