"""What a stored account and a stored guest can do with the account calls."""

import hashlib

from hexzones.client import Client
from tests.rig.players import PASSWORD


async def change_password(players, client):
    name = (await client.call("auth.me"))["username"]
    await client.call("auth.password", PASSWORD, "battery staple")
    assert (
        players.keep(await Client.login(players.server.url, name, "battery staple")).id == client.id
    )


async def upgrade_guest(players):
    """A dump holds only a token's digest, so the guest's gets a copy under a token that we know."""
    database, url = players.server.database(), players.server.url
    plain = {
        "_id": {"$in": await database.tokens.distinct("authid")},
        "key": None,
        "external": None,
    }
    user = await database.users.find_one(plain)
    guest, name = user["_id"], user["username"]
    stored = await database.tokens.find_one({"authid": guest})
    await database.tokens.insert_one(stored | {"_id": hashlib.sha256(b"known").hexdigest()})
    await database.client.close()

    client = await players.keep(Client(url, guest, "known")).connect()

    async def games():
        return [game["id"] for game in (await client.call("games.of", guest))["games"]]

    before = await games()
    await client.call("auth.upgrade", name, PASSWORD)
    assert players.keep(await Client.login(url, name, PASSWORD)).id == guest
    assert await games() == before
