import os

import pytest

from hexzones.protocol.errors import Invalid
from tests.rig.players import Inbox, Players, new_id, play_moves, play_out
from tests.rig.server import CORE

PLUGIN = """
from hexzones.games.tictactoe import TicTacToe

class Shaky(TicTacToe):
    def apply(self, position, move, rng):
        if move == "a1":
            raise ZeroDivisionError
        return super().apply(position, move, rng)

    def info(self, position):
        return {(1, 2): "no key for JSON"} if "c3" in self.cells(position) else {}
"""

UNSTARTABLE = """
from hexzones.games.tictactoe import TicTacToe

class Unstartable(TicTacToe):
    class options_model(TicTacToe.options_model):
        fault: str = ""

    def info(self, position):
        return {"nothing": 1 / (self.options.fault != "info")}

    def layout(self, position):
        1 / (self.options.fault != "layout")
        return super().layout(position)
"""

EDITED = """
from hexzones.games.tictactoe import TicTacToe

class Shaky(TicTacToe):
    def parse_move(self, text):
        return super().parse_move(text[::-1])
"""


async def test_a_faulty_or_edited_plugin_harms_no_other_game(tmp_path, own_server):
    (tmp_path / "shaky.py").write_text(PLUGIN)
    (tmp_path / "broken.py").write_text("import a_missing_module")
    (tmp_path / "unstartable.py").write_text(UNSTARTABLE)
    metadata = tmp_path / "shaky-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: shaky\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(
        "[hexzones.games]\nshaky = shaky:Shaky\nbroken = broken:Broken\n"
        "unstartable = unstartable:Unstartable"
    )
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    variables = {"PYTHONPATH": path, "HEXZONES_SWEEP_SECONDS": 0.2}
    server = await own_server("--workers=1", env=CORE | variables)
    players = Players(server)
    try:
        shaky, other = await players.game("shaky"), await players.game("connect4")
        for move in ("a1", "c3"):
            with pytest.raises(Invalid, match=r"The rules of .* failed .* nothing has changed"):
                await shaky[0].play(move)
        await play_moves(shaky, "b2")
        assert shaky[1].state["ply"] == 1
        assert (await play_out(other))["result"]["reason"] == "rules"
        catalog = await (await players.anonymous()).call("catalog")
        assert "broken" not in [game["kind"] for game in catalog["games"]]
        logged = str(server.logs())
        assert "a_missing_module" in logged and "ZeroDivisionError" in logged
        assert "Left the router" not in logged

        for fault in ("info", "layout"):
            host, room_id = await players.guest(), new_id()
            terms = {"kind": "unstartable", "options": {"fault": fault}}
            with pytest.raises(Invalid, match="ZeroDivisionError"):
                await host.call("lobby.create", **terms, computer="easy", id=room_id)
            assert (await host.call("lobby.get", room_id))["status"] == "closed"
            assert room_id not in (await server.run("admin", "games")).stdout
        assert "admin end" not in str(server.logs())

        (tmp_path / "shaky.py").write_text(EDITED)
        server.kill("worker")
        for game in shaky:
            with pytest.raises(Invalid, match=r"cannot be replayed .* move 1, 'b2', is refused"):
                await game.call("state")
        results = Inbox()
        await (await players.service()).subscribe("games.over", results)
        await server.run("admin", "end", shaky[0].id, "--winner", 1)
        result = (await results.first(id=shaky[0].id))["result"]
        assert (result["winner"], result["detail"]) == (1, "operator")
        assert shaky[0].id not in (await server.run("admin", "games")).stdout
    finally:
        await players.close()
    assert str(server.logs()).count("installed now. Its move 1") == 1
    assert f"run: hexzones admin end {shaky[0].id}" in str(server.logs())
