from hexzones.service.backups import Collection

COLLECTIONS = {
    "tokens": Collection(follows_from=("users",)),
    "users": Collection(is_history=True),
}
