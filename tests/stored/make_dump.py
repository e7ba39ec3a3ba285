"""Writes the dump for today's format. A dump that is checked in is never made again.

python -m tests.stored.make_dump
"""

import asyncio
import gzip
import json
import random
import sys
import tempfile
from pathlib import Path

from hexzones.service.formats import FORMAT
from tests.league.entrants import Club
from tests.rig.players import Players, eventually, play_moves, play_out
from tests.rig.server import Server
from tests.stored import gateway_clients, leagues_in_play

ACCOUNTS = ("Blue", "Röd")
KINDS = ("connect4", "dots", "hexammon", "hexzones", "othello", "tictactoe")


async def fill(players):
    """Returns calls, with the answers that the dump must keep giving."""
    first, _ = clients = [await players.account(name) for name in ACCOUNTS]
    calls = [("games.of", first.id), ("ratings.of", first.id), ("lobby.mine",), ("auth.me",)]
    rng = random.Random(1)
    for number, kind in enumerate(KINDS):
        finished = await players.game(kind, clients, rated=True)
        await finished[0].call("chat", text="Good luck ☘")
        if kind != "hexammon":
            await play_out(finished)
        clock = {"initial": 3600, "increment": 2} if number % 2 else None
        running = await players.game(kind, clients, clock=clock, private=number < 2)
        for games, moves in ((running, 4), (finished, 40 * (kind == "hexammon"))):
            for _ in range(moves):
                await play_moves(games, rng.choice(games[0].state["legal"]))
        if not finished[0].state["result"]:
            await finished[1].call("resign")
        for game in (finished[0], running[0]):
            calls += [(f"game.{game.id}.state",), (f"game.{game.id}.history",)]
        await eventually(lambda n=number: counted(first, n + 1))
    await first.call("lobby.create", kind="othello", name="Waiting", password="sesame")

    club = await Club.open(players, 3, rounds=1)
    await club.play()
    await club.call("start")
    await club.finished()
    calls += [(f"league.{club.id}.state",), (f"league.{club.id}.games",)]
    return [{"call": call, "answer": await first.call(*call)} for call in calls]


async def counted(client, games):
    return len((await client.call("ratings.of", client.id))["ratings"]) == games


async def main(folder):
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch), "--no-rate-limits", env=gateway_clients.SETTINGS)
        players, saved = Players(server), Path(scratch) / "saved.gz"
        try:
            server.start()
            held = await gateway_clients.leave(players)
            expected = await fill(players)
            leagues = await leagues_in_play.leave(players)
            await server.run("admin", "backup", saved)
        finally:
            await players.close()
            server.stop()
        folder.mkdir()
        (folder / "dump.jsonl").write_bytes(gzip.decompress(saved.read_bytes()))
    lines = ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in expected)
    (folder / "answers.json").write_text(f"[\n{lines}\n]\n")
    for name, kept in (("gateways", held), ("leagues", leagues)):
        (folder / f"{name}.json").write_text(json.dumps(kept, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    folder = Path(__file__).with_name(f"format-{FORMAT}")
    if folder.exists():
        sys.exit(f"{folder} exists.")
    asyncio.run(main(folder))
