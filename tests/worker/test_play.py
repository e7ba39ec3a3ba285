import pytest

from hexzones.games import Match, new_game
from hexzones.protocol.errors import (
    Forbidden,
    GameOver,
    Invalid,
    MoveRefused,
    NotFound,
    NotYourTurn,
    Stale,
)
from tests.rig.players import Inbox, new_id, play_moves, play_out

KINDS = {
    "connect4": {},
    "dots": {},
    "hexammon": {"rows": 4, "columns": 4, "maxMoves": 40},
    "hexzones": {"map": "random"},
    "othello": {},
    "tictactoe": {},
}


async def whole_history(game):
    page = first = await game.call("history")
    moves = list(page["moves"])
    while page["next"] is not None:
        page = await game.call("history", after=page["next"])
        assert len(page["moves"]) <= 100
        moves += page["moves"]
    return first["start"], moves


@pytest.mark.parametrize("kind", KINDS)
async def test_updates_state_history_and_record_tell_the_same_game(players, kind):
    games = await players.game(kind, options=KINDS[kind])
    assert (await games[0].call("record"))["seed"] is None
    followed = await play_out(games)
    assert followed == await games[1].call("state")

    start, moves = await whole_history(games[0])
    cells = start["cells"]
    for move in moves:
        cells = {name: cell for name, cell in (cells | move["diff"]).items() if cell}
    assert cells == followed["cells"]
    assert [move["ply"] for move in moves] == list(range(1, followed["ply"] + 1))

    record = await games[0].call("record")
    match = Match.start(new_game(kind, record["options"]), record["seed"])
    for move in record["moves"]:
        match = match.play(move)
    assert list(match.outcome.ranks) == followed["result"]["ranks"]


async def test_the_mover_the_opponent_and_a_watcher_get_the_update_that_play_returns(players):
    *clients, watcher = await players.guests(3)
    black, _ = await players.game("othello", clients)
    inboxes = [Inbox() for _ in range(3)]
    for client, inbox in zip([*clients, watcher], inboxes, strict=True):
        await client.subscribe(f"game.{black.id}.update", inbox)
    update = await black.play(" F5 ")
    assert [await inbox.first(type="move") for inbox in inboxes] == [update] * 3
    assert (update["move"], update["ply"], update["turn"]) == ("f5", 1, 1)
    assert update["diff"] == {"e5": {"owner": 0}, "f5": {"owner": 0}}


@pytest.mark.parametrize(
    ("who", "arguments", "error"),
    [
        (0, {"move": "a1", "ply": 1}, NotYourTurn),
        (1, {"move": "b2", "ply": 1}, MoveRefused),
        (1, {"move": "z9", "ply": 1}, MoveRefused),
        (1, {"move": "a1", "ply": 2}, Stale),
        (0, {"move": "a1", "ply": 0}, Stale),
        (1, {"move": "b2", "ply": 0}, Stale),
        (2, {"move": "a1", "ply": 1}, Forbidden),
        (1, {"move": "a1"}, Invalid),
        (1, {"move": "a1", "ply": True}, Invalid),
        (1, {"move": "a1", "ply": "1"}, Invalid),
        (1, {"move": "a1", "ply": -1}, Invalid),
        (1, {"move": {"$ne": ""}, "ply": 1}, Invalid),
        (1, {"move": "a" * 5000, "ply": 1}, Invalid),
        (1, {"move": "a1", "ply": 1, "seat": 0}, Invalid),
    ],
)
async def test_a_refused_move_has_its_named_error_and_changes_nothing(
    players, who, arguments, error
):
    clients = await players.guests(3)
    games = await players.game(clients=clients[:2])
    await play_moves(games, "b2")
    before = await games[0].call("state")
    with pytest.raises(error):
        await clients[who].call(f"game.{games[0].id}.play", **arguments)
    assert await games[0].call("state") == before


async def test_a_stored_move_can_be_repeated_at_any_later_time(players):
    games = await players.game()
    first = await games[0].play("a1")
    await games[1].until(lambda state: state["ply"] == 1)
    await play_moves(games, "a2", "b1", "b2", "c1")
    assert await games[0].call("play", move="A1", ply=0) == first
    assert (await games[0].call("play", move="c1", ply=4))["result"]["winner"] == 0
    assert (await games[0].call("state"))["seq"] == games[0].state["seq"]
    with pytest.raises(GameOver):
        await games[1].play("c3")


async def test_an_unknown_game_or_action_is_named(players):
    client = await players.guest()
    for game_id in (new_id(), "nonsense"):
        with pytest.raises(NotFound):
            await client.call(f"game.{game_id}.state")
    with pytest.raises(Invalid, match="resign"):
        await client.call(f"game.{new_id()}.surrender")


async def test_a_users_finished_public_games_are_listed_newest_first(players):
    clients = await players.guests(2)
    played = [(await players.game(clients=clients, private=p))[0] for p in (False, True, False)]
    for game in played:
        await game.call("resign")
    listed = await (await players.guest()).call("games.of", clients[0].id)
    assert [game["id"] for game in listed["games"]] == [played[2].id, played[0].id]
