from hexzones.service.backups import Collection

COLLECTIONS = {
    "links": Collection(follows_from=("users",)),
    "tokens": Collection(follows_from=("users",)),
    "users": Collection(is_history=True),
}
