"""Users whom the first release stored, and changes that were cut short."""

import asyncio
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from hexzones.client import Client
from hexzones.protocol.errors import Forbidden
from hexzones.protocol.users import DELETED_NAME
from hexzones_auth.store import Store
from tests.erasure.traces import answers, backup, lines_with, remains
from tests.rig.players import PASSWORD, Players, eventually
from tests.rig.server import Server
from tests.stored.test_dumps import NO_SWEEPING

DUMP = Path(__file__).parents[1] / "stored" / "format-1"
ENTRANT = "usere6c54716787d"
"""A guest who played in the dump's finished league."""


async def test_a_user_of_format_1_is_deleted_and_a_sweep_finishes_what_was_cut_short(tmp_path):
    variables = {
        "HEXZONES_SERVICES": "auth,dispatcher,worker,league",
        "HEXZONES_SWEEP_SECONDS": 0.5,
    }
    server = Server(tmp_path, "--workers=1", env=variables | NO_SWEEPING)
    calls = [entry["call"] for entry in json.loads((DUMP / "answers.json").read_text())]
    words, players = ["Blue", "Good luck ☘", ENTRANT], Players(server)
    assert all(lines_with([word], (DUMP / "dump.jsonl").read_bytes()) for word in words)
    await server.run("admin", "restore", DUMP / "dump.jsonl")
    await asyncio.to_thread(server.start)
    database = server.database()
    try:
        blue, red = [
            players.keep(await Client.login(server.url, name, PASSWORD)) for name in ("Blue", "Röd")
        ]
        past = {game["id"] for game in (await red.call("games.of", red.id))["games"]}
        service = await players.service()
        await service.call("internal.auth.promote", blue.id)
        with pytest.raises(Forbidden, match="only admin"):
            await blue.call("auth.delete", PASSWORD)
        await service.call("internal.auth.promote", red.id)
        assert await blue.call("auth.delete", PASSWORD) == remains(blue.id)

        # All that auth has done if it dies straight after its first write.
        entrant = await database["users"].find_one({"username": ENTRANT})
        assert await database["tokens"].find_one({"authid": entrant["_id"]})
        await Store(database).delete_user(entrant, DELETED_NAME)

        async def is_finished():
            return not (
                await database["games"].find_one({"players.id": blue.id, "status": "live"})
                or await database["tokens"].find_one({"authid": entrant["_id"]})
                or lines_with(words, await answers(red, calls))
            )

        await eventually(is_finished)
        assert past < {game["id"] for game in (await red.call("games.of", red.id))["games"]}

        # A line that a dying worker stored late goes with the last look, and then the sweep rests.
        line = {"_id": {"$regex": f"^{min(past)}"}, "type": "chat"}
        late = await database["events"].update_one(line, {"$set": {"text": words[1]}})
        assert late.modified_count == 1
        long_ago = {"$set": {"renamedAt": datetime(2020, 1, 1, tzinfo=UTC)}}
        await database["users"].update_many({"username": DELETED_NAME}, long_ago)
        for name in ("worker", "dispatcher", "league"):
            place = {"_id": "renames", "after": {"$regex": max(blue.id, entrant["_id"])}}
            await eventually(lambda n=name, p=place: database[f"{n}_cursor"].find_one(p))

        assert lines_with(words, await backup(server, tmp_path)) == []
        assert [line for line in server.logs() if line["level"] == "error"] == []
    finally:
        await database.client.close()
        await players.close()
        server.stop()
