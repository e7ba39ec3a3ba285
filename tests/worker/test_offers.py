"""Resigning, draws and chat."""

import pytest

from hexzones.protocol.errors import Forbidden, GameOver, Invalid, Stale
from tests.rig.players import play_moves


async def test_resigning_loses_and_is_safe_to_repeat(players):
    x, o = await players.game()
    first, again = await o.call("resign"), await o.call("resign")
    assert first["result"] == {"winner": 0, "ranks": [1, 2], "reason": "resign"}
    assert (again["seq"], first["turn"], first["legal"]) == (first["seq"], None, [])
    with pytest.raises(GameOver):
        await x.call("resign")


async def test_a_game_for_four_goes_on_without_those_who_resign(players):
    games = await players.game("hexammon", await players.guests(4), options={"players": 4})
    update = await games[0].call("resign")
    assert (update["status"], update["out"], update["turn"]) == ("running", [0], 1)
    with pytest.raises(Forbidden):
        await games[0].call("draw", ply=0)
    await games[3].call("resign")
    assert (await games[1].call("resign"))["result"]["ranks"] == [4, 2, 1, 3]
    assert [drop["seat"] for drop in (await games[2].call("record"))["drops"]] == [0, 3, 1]


async def test_a_draw_takes_everyones_consent(players):
    x, o = await players.game()
    for _ in range(2):
        assert (await x.call("draw", ply=0))["drawOffers"] == [0]
    assert (await o.call("draw", ply=0, accept=False))["drawOffers"] == []
    await o.call("draw", ply=0)
    for _ in range(2):
        result = (await x.call("draw", ply=0))["result"]
        assert result == {"winner": None, "ranks": [1, 1], "reason": "agreement"}


async def test_an_offer_outlasts_the_offerers_move_but_not_the_opponents(players):
    games = x, o = await players.game()
    await x.call("draw", ply=0)
    await play_moves(games, "a1")
    assert o.state["drawOffers"] == [0]
    await play_moves(games, "b2")
    assert o.state["drawOffers"] == []
    with pytest.raises(Stale):
        await o.call("draw", ply=1)


async def test_chat_is_stored_once_per_id_and_goes_on_after_the_game(players):
    x, o = await players.game()
    for _ in range(2):
        await x.call("chat", text="<b>hi</b>", id="line 1")
    await x.call("resign")
    await o.call("chat", text="x" * 500)
    lines = (await o.call("history"))["chat"]
    assert [(line["seat"], line["text"]) for line in lines] == [(0, "<b>hi</b>"), (1, "x" * 500)]
    for text in ("x" * 501, "  "):
        with pytest.raises(Invalid):
            await x.call("chat", text=text)
    with pytest.raises(Forbidden):
        await (await players.guest()).call(f"game.{x.id}.chat", "from the gallery")
