import asyncio
import json
import subprocess
import sys
from pathlib import Path

from tests.rig.players import new_name

EXAMPLE = Path(__file__).parents[2] / "examples" / "autobahn_service.py"


async def test_a_service_on_stock_autobahn_plays_a_game_with_options(server, players, tmp_path):
    service, file = await players.service(), tmp_path / "club.json"
    file.write_text(json.dumps(await service.call("internal.auth.credential", name=new_name())))
    command = sys.executable, EXAMPLE, file, server.ws_url
    printed = await asyncio.to_thread(subprocess.check_output, command, text=True, timeout=120)
    game = json.loads(printed.splitlines()[-1])
    state = await service.call(f"game.{game['id']}.state")
    assert (state["options"]["size"], state["result"]) == (6, game["result"])
    assert game["result"]["reason"] == "rules"
