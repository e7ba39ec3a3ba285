"""An outside service on Autobahn alone. It starts a game for two users of its own, and plays it.

pip install autobahn
hexzones admin credential club --json > club.json
python examples/autobahn_service.py club.json ws://127.0.0.1:8080/ws

It is kept short: it neither reconnects nor repeats a call that got no answer.
"""

import asyncio
import json
import random
import sys
from pathlib import Path
from typing import Any
from uuid import uuid4

from autobahn.asyncio.component import Component, run


async def play_one_game(session: Any) -> None:
    def call(procedure: str, **arguments: object) -> Any:
        return session.call(f"net.hexzones.{procedure}", **arguments)

    results: asyncio.Queue[Any] = asyncio.Queue()
    await session.subscribe(lambda result: results.put_nowait(result), "net.hexzones.games.over")
    made = [await call("auth.ensure", externalId=name, username=name) for name in ("Blue", "Red")]
    users, game = [each["user"]["id"] for each in made], str(uuid4())
    await call("presence.set", users=users, seconds=600)
    # Autobahn keeps the keyword `options` for itself, so the game's go by their second name.
    await call("lobby.start", id=game, kind="othello", players=users, gameOptions={"size": 6})

    state = await call(f"game.{game}.state")
    while state["result"] is None:
        move, mover = random.choice(state["legal"]), users[state["turn"]]
        state = await call(f"game.{game}.play", move=move, ply=state["ply"], asUser=mover)
    while (result := await results.get())["id"] != game:
        pass
    print(json.dumps({key: result[key] for key in ("id", "scores", "result")}))


def main(credential_file: str, url: str = "ws://127.0.0.1:8080/ws") -> None:
    component = Component(
        transports=[{"url": url, "max_retries": 0}],
        realm="hexzones",
        authentication={"ticket": json.loads(Path(credential_file).read_bytes())},
        main=lambda _, session: play_one_game(session),
    )
    run([component], log_level="warn")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
