"""Looks for what is left of a user, in the answers and in a backup."""

import gzip
import json

from hexzones.protocol.users import DELETED_NAME
from tests.rig.players import new_id


def remains(user_id):
    return {"id": user_id, "username": DELETED_NAME, "guest": False, "deleted": True}


async def backup(server, folder):
    file = folder / f"{new_id()}.gz"
    await server.run("admin", "backup", file)
    return gzip.decompress(file.read_bytes())


def lines_with(words, content):
    """The lines of JSON that hold any of the words, in any case, escaped or not."""
    spellings = {
        json.dumps(word.lower(), ensure_ascii=escaped)[1:-1].encode()
        for word in words
        for escaped in (True, False)
    }
    return [line for line in content.lower().splitlines() if any(s in line for s in spellings)]


async def answers(client, calls):
    """As lines of JSON. A call is a procedure and its arguments."""
    return "\n".join([json.dumps([call, await client.call(*call)]) for call in calls]).encode()


def reading_games(ids):
    return [(f"game.{id_}.{action}",) for id_ in ids for action in ("state", "history", "record")]
