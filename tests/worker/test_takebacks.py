"""Take-backs: the board goes back, while the log and the ply go on."""

import asyncio
import json
import random

import pytest

from hexzones.games import Match, new_game
from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, GameOver, Invalid, Stale
from tests.rig.players import new_id, play_moves


async def take_back(games, asker):
    """Everybody agrees, and sees it."""
    ply = asker.state["ply"]
    for game in [asker, *(game for game in games if game is not asker)]:
        update = await game.call("takeback", ply=ply)
    for game in games:
        await game.until(lambda state: state["ply"] > ply)
    return update


async def test_it_takes_consent_and_is_safe_to_repeat(players):
    games = x, o = await players.game(takebacks=True)
    with pytest.raises(Forbidden, match="no move to take back"):
        await x.call("takeback", ply=0)
    await play_moves(games, "a1")
    assert ["takeback" in may for may in o.state["may"]] == [True, False]
    for _ in range(2):
        assert (await x.call("takeback", ply=1))["takebackOffers"] == [0]
    assert (await o.call("takeback", ply=1, accept=False))["takebackOffers"] == []
    await x.call("takeback", ply=1)
    await play_moves(games, "b2")
    assert x.state["takebackOffers"] == []
    with pytest.raises(Stale):
        await o.call("takeback", ply=1)
    with pytest.raises(Forbidden, match="not playing"):
        await (await players.guest()).call(f"game.{x.id}.takeback", 2)

    await o.call("draw", ply=2)
    update = await take_back(games, x)
    assert (update["takenBack"], update["seat"], update["drawOffers"]) == (2, 0, [])
    assert (update["ply"], update["turn"], update["cells"], update["lastMove"]) == (3, 0, {}, None)
    for game in games:
        assert (await game.call("takeback", ply=2))["seq"] == update["seq"]
    assert "abort" not in x.state["may"][0]
    await x.call("resign")
    with pytest.raises(GameOver):
        await o.call("takeback", ply=3)


async def test_a_late_repeat_does_not_play_the_move_again(players):
    games = x, o = await players.game(takebacks=True)
    await play_moves(games, "a1", "b2", "c3")
    await take_back(games, x)
    assert (await x.call("play", move="c3", ply=2))["ply"] == 3
    for game, ply in ((x, 2), (x, 3), (o, 3)):
        with pytest.raises(Stale):
            await game.call("play", move="a2", ply=ply)
    state = await x.call("state")
    assert (state["ply"], state["turn"], set(state["cells"])) == (4, 0, {"a1", "b2"})
    assert state["lastMove"]["move"] == "b2" and state == x.state


@pytest.mark.parametrize("kind", ["chess", "dots", "hexzones", "othello"])
async def test_followers_history_and_record_agree_with_the_moves_that_stand(players, kind):
    clients = await players.guests(2)
    games = await players.game(kind, clients, takebacks=True)
    first, rng, standing, seen = games[0], random.Random(kind), [], []
    for _ in range(60):
        asker = rng.choice(games)
        if rng.random() < 0.25 and "takeback" in first.state["may"][asker.seat]:
            del standing[-(await take_back(games, asker))["takenBack"] :]
            assert first.state["turn"] == asker.seat
        elif not first.state["result"]:
            standing.append(rng.choice(first.state["legal"]))
            await play_moves(games, standing[-1])
        seen.append(first.state)
    assert first.state == await first.call("state")
    if not first.state["result"]:
        await first.call("resign")

    record = await first.call("record")
    assert (await clients[0].call("games.records"))["records"] == [record]
    match = Match.start(new_game(kind), record["seed"])
    for move in record["moves"]:
        match = match.play(move)
    assert record["moves"] == standing and len(standing) < seen[-1]["ply"]
    assert json.loads(json.dumps(match.game.dump(match.position))) == seen[-1]["position"]
    history = await first.call("history", detailed=True)
    cells = history["start"]["cells"]
    for row, state in zip(history["moves"], seen, strict=False):
        cells = {name: cell for name, cell in (cells | row["diff"]).items() if cell}
        assert (row["ply"], cells, row["turn"]) == (state["ply"], state["cells"], state["turn"])
    assert (await first.call("history", after=52, detailed=True))["moves"] == history["moves"][52:]


async def test_a_position_that_was_taken_back_is_no_repetition_and_is_not_exported(players):
    games = white, _ = await players.game("chess", takebacks=True)
    for _ in range(5):
        await play_moves(games, "g1f3", "g8f6")
        await take_back(games, white)
    await play_moves(games, "f2f3", "e7e5", "g2g4", "d8h4")
    assert "\n1. f3 e5 2. g4 Qh4# 0-1" in (await white.call("export"))["text"]


async def test_the_clocks_go_back_and_no_increment_is_gained(players):
    games = x, o = await players.game(takebacks=True, clock={"initial": 600, "increment": 60})
    await play_moves(games, "a1", "b2")
    before = x.state["clock"]
    await play_moves(games, "c3", "a2")
    assert x.state["clock"][0] > before[0]
    assert (await take_back(games, x))["clock"] == before
    assert (await take_back(games, o))["firstMove"] is None


async def test_in_a_turn_of_several_moves_each_request_goes_back_by_one(players):
    games = await players.game("dots", takebacks=True)
    while not any(games[0].state["scores"]):
        await play_moves(games, games[0].state["legal"][0])
    scorer = games[games[0].state["turn"]]
    await play_moves(games, scorer.state["legal"][-1])
    steps = [await take_back(games, scorer) for _ in range(2)]
    assert [(step["takenBack"], sum(step["scores"])) for step in steps] == [(1, 1), (1, 0)]


async def test_a_forced_move_goes_back_with_the_choice_before_it(players):
    games = await players.game("chess", takebacks=True)
    await play_moves(games, "e2e4", "f7f5", "d1h5")
    assert games[1].state["legal"] == ["g7g6"]
    await play_moves(games, "g7g6")
    update = await take_back(games, games[1])
    assert (update["takenBack"], update["turn"], update["lastMove"]["name"]) == (3, 1, "e4")


async def test_the_computer_agrees_even_while_it_thinks_and_a_rematch_keeps_the_choice(players):
    client = await players.guest()
    room = await client.call("lobby.create", kind="connect4", computer="medium", takebacks=True)
    game = await client.follow(room["id"])
    await game.play(game.state["legal"][0])
    ply = 1
    try:
        await game.call("takeback", ply=ply)
    except Stale:  # The computer was quicker.
        await game.call("takeback", ply=(ply := 2))
    assert (await game.until(lambda state: state["ply"] > ply))["cells"] == {}
    await game.play(game.state["legal"][-1])
    assert len((await game.until(lambda state: state["turn"] == 0))["cells"]) == 2
    assert (await take_back([game], game))["takenBack"] == 2
    await game.call("resign")
    again = await client.call("lobby.rematch", game.id)
    assert (await client.call(f"game.{again['game']}.state"))["takebacks"]


async def test_a_game_holds_a_bounded_number(players):
    games = x, _ = await players.game(takebacks=True)
    for _ in range(limits.TAKEBACKS_PER_GAME):
        await play_moves(games, "a1")
        await take_back(games, x)
    await play_moves(games, "a1")
    with pytest.raises(Forbidden, match="at most 100"):
        await x.call("takeback", ply=x.state["ply"])


async def test_they_are_off_by_default_and_refused_where_they_would_be_unfair(players):
    games = x, _ = await players.game()
    await play_moves(games, "a1")
    assert not x.state["takebacks"] and "takebackOffers" not in x.state
    with pytest.raises(Forbidden, match="no take-backs"):
        await x.call("takeback", ply=1)

    client, service = await asyncio.gather(players.account(), players.service())
    for cause, terms in {
        "rated": {"kind": "chess", "rated": True},
        "chance": {"kind": "hexammon"},
        "secrets": {"kind": "hearts"},
    }.items():
        with pytest.raises(Invalid, match=cause):
            await client.call("lobby.create", takebacks=True, **terms)
    with pytest.raises(Invalid, match="league"):
        users, staging = [player["id"] for player in x.state["players"]], {"league": new_id()}
        await service.call("lobby.start", new_id(), "dots", users, staging=staging, takebacks=True)
