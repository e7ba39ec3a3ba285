from hexzones.service.backups import UNSTARTED_GAMES, Collection, Notes
from hexzones.service.store import Document


def _keep_game(game: Document, notes: Notes) -> bool:
    if game["_id"] in notes[UNSTARTED_GAMES]:
        return False
    notes["games"].add(game["_id"])
    return True


def _keep_event(event: Document, notes: Notes) -> bool:
    return event["_id"].rpartition(":")[0] in notes["games"]


COLLECTIONS = {
    "worker_cursor": Collection(follows_from=("games",)),
    "heartbeats": Collection(follows_from=("events",)),
    "games": Collection(
        follows_from=("events",), is_history=True, keep=_keep_game, shard_key={"_id": "hashed"}
    ),
    # By ranges, so that a game's log is read from one shard.
    "events": Collection(
        follows_from=("users",), is_history=True, keep=_keep_event, shard_key={"_id": 1}
    ),
}
