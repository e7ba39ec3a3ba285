from hexzones.service.backups import Collection

COLLECTIONS = {
    "ratings_cursor": Collection(follows_from=("ratings",)),
    "ratings": Collection(follows_from=("rated_games",)),
    "rated_games": Collection(follows_from=("rooms",), is_history=True),
    "league_cursor": Collection(follows_from=("leagues",)),
    "leagues": Collection(follows_from=("league_games",)),
    "league_games": Collection(follows_from=("rooms",), is_history=True),
}
