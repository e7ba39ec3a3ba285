import asyncio
import json

import pytest

from hexzones.protocol.errors import Invalid
from hexzones.records.files import replay_file
from hexzones.records.replayed import Replayed
from tests.rig.players import play_moves, play_out


async def pages(client, **arguments):
    found = [await client.call("games.records", **arguments)]
    while found[-1]["next"]:
        found.append(await client.call("games.records", after=found[-1]["next"], **arguments))
    return found


async def test_each_game_comes_once_over_several_pages(players):
    clients = await players.guests(2)
    games = await asyncio.gather(*(players.game(clients=clients, private=True) for _ in range(44)))
    await asyncio.gather(*(pair[0].call("resign") for pair in games[:22]))
    found = await pages(clients[1])
    ids = [record["id"] for page in found for record in page["records"]]
    assert len(found) == 3 and sorted(ids) == sorted(pair[0].id for pair in games)
    assert await pages(await players.guest()) == [{"records": [], "files": [], "next": None}]
    with pytest.raises(Invalid, match="'after'"):
        await clients[0].call("games.records", "running:nonsense")
    await asyncio.gather(*(pair[0].call("resign") for pair in games[22:]))


async def test_the_records_and_files_are_the_games_own_and_keep_their_secrets(players):
    clients = await players.guests(2)
    dots, go = [await players.game(kind, clients) for kind in ("tictactoe", "go")]
    await play_out(dots)
    await play_moves(go, go[0].state["legal"][0])
    await go[1].call("resign")
    hearts = await players.game("hearts", [*clients, *await players.guests(2)])
    await hearts[1].play((await hearts[1].call("state"))["legal"][0])

    [page] = await pages(clients[0], files=True)
    assert page["records"] == [await games[0].call("record") for games in (hearts, go, dots)]
    assert page["records"][0] != await hearts[1].call("record")
    assert page["files"] == [await go[0].call("export")]
    saved = "".join(json.dumps(record) + "\n" for record in page["records"][1:])
    assert [type(game) for game in replay_file(saved.encode())] == [Replayed] * 2
