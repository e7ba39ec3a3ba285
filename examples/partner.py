"""An outside service that makes two users, starts their game, plays for them and learns the result.

hexzones admin credential club --json > club.json
python examples/partner.py club.json http://127.0.0.1:8080
"""

import asyncio
import json
import random
import sys
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from hexzones.client import Client, Follower
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError
from hexzones.protocol.messages.games import PastGame


async def play_side(game: Follower) -> None:
    async for state in game.turns():
        await game.play_if_current(random.choice(state["legal"]), state["ply"])


async def result_of(partner: Client, game_id: str) -> PastGame:
    """`games.over` tells of a result at once, but an event can be missed and the list cannot."""
    told, after = asyncio.Event(), None
    await partner.subscribe(uris.GAMES_OVER, lambda _: told.set())
    while True:
        told.clear()
        page = await partner.call("games.finished", after=after)
        for game in page["games"]:
            if game["id"] == game_id:
                return game
        after = page["next"] or page["resume"]
        if page["next"] is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(told.wait(), 10)


async def main(credential_file: str, url: str = "http://127.0.0.1:8080") -> None:
    credential = json.loads(Path(credential_file).read_bytes())
    async with Client(url, credential["authid"], credential["ticket"], patience=15) as partner:
        users = []
        for own_id, name in (("member-1", "Blue"), ("member-2", "Red")):
            made = await partner.call("auth.ensure", externalId=own_id, username=name)
            users.append(made["user"]["id"])
        # They have no connections of their own, and an untimed game pauses while they are offline.
        await partner.call("presence.set", users=users, seconds=600)

        game_id = str(uuid4())  # Chosen here, so that the call is safe to repeat.
        await partner.call("lobby.start", id=game_id, kind="othello", players=users)
        print(f"Watch at {url}/game/{game_id}")
        sides = [await partner.follow(game_id, as_user=user) for user in users]
        playing = asyncio.gather(*map(play_side, sides))
        game, _ = await asyncio.gather(result_of(partner, game_id), playing)
        print(json.dumps({"id": game["id"], "scores": game["scores"], "result": game["result"]}))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        asyncio.run(main(*sys.argv[1:]))
    except CallError as error:
        sys.exit(str(error))
