from hexzones.service.backups import UNSTARTED_GAMES, Collection, Notes
from hexzones.service.store import Document


def _keep_room(room: Document, notes: Notes) -> bool:
    if room["status"] == "waiting":
        notes[UNSTARTED_GAMES].add(room["_id"])
        if (slot := (room["creator"], room["slot"])) in notes["slots"]:
            room["slot"] = None  # The room read earlier has given it up since.
        notes["slots"].add(slot)
    return True


def _keep_message(message: Document, notes: Notes) -> bool:
    """As one that has been sent: its text names users, and is out of date after a restore."""
    message.pop("dueAt", None)
    message.pop("content", None)
    return True


COLLECTIONS = {
    "dispatcher_cursor": Collection(follows_from=("rooms",)),
    "leases": Collection(follows_from=("users",)),
    "push_keys": Collection(),
    "push_messages": Collection(follows_from=("push_subscriptions",), keep=_keep_message),
    "push_subscriptions": Collection(follows_from=("push_keys", "tokens")),
    # Quick match's tickets end when their users go offline.
    "queues": Collection(keep=lambda queue, notes: False),
    "rooms": Collection(follows_from=("games",), is_history=True, keep=_keep_room),
}
