import asyncio
import random

import pytest

from hexzones.protocol import uris

START = [{27: 2, 28: 1, 35: 1, 36: 2}.get(at, 0) for at in range(64)]


async def test_othello_starts_and_moves_as_the_original_does(hall):
    _, first, second = await hall.duel()
    ready = await first.next("ready")
    game_id = ready["game_id"]
    assert ready == {"game_id": game_id, "player_turn_id": 1, "board": START, "movementNumber": 0}
    assert 0 < game_id < 2**53
    await first.play(ready, 37)
    board = [1 if at in (36, 37) else disc for at, disc in enumerate(START)]
    reply = {"game_id": game_id, "player_turn_id": 2, "board": board, "movementNumber": 1}
    assert await second.next("ready") == reply


async def test_anything_but_a_legal_move_gets_ready_again(hall):
    _, first, second = await hall.duel()
    ready = await first.next("ready")
    for movement in (0, 28, 64, -27, 37.5, "f5", None, True, [37], [[37]], {"$ne": 0}, 10**30):
        await first.play(ready, movement)
        assert await first.next("ready") == ready
    await first.play(ready, "37", game_id=str(ready["game_id"]))
    assert (await second.next("ready"))["movementNumber"] == 1


async def test_the_seat_comes_from_the_connection(hall):
    club, first, second = await hall.duel()
    ready = await first.next("ready")
    for stranger in (second, await hall.socket(), await hall.admin(club)):
        await stranger.io.call("play", ready | {"movement": 19})
    await first.play(ready, 26, game_id=ready["game_id"] + 1)
    await first.play(ready, 37, player_turn_id=2)
    board = (await second.next("ready"))["board"]
    assert [board[19], board[26], board[37]] == [0, 0, 1]


async def test_a_returning_bot_gets_its_pending_ready(hall):
    club, first, _ = await hall.duel()
    ready = await first.next("ready")
    await first.io.disconnect()
    name = (await club.games())[0]["players"][0]["username"]
    assert await (await hall.player(club, name)).next("ready") == ready


async def test_connect_four_and_the_wait_for_player_ready(hall):
    club, first, second = await hall.duel("connect4", rounds=2)
    for mover, column in zip([first, second] * 4, [0, 6] * 3 + [0], strict=False):
        await mover.play(await mover.next("ready"), column)
    board = [[0] * 7] * 2 + [[1, 0, 0, 0, 0, 0, 0]] + [[1, 0, 0, 0, 0, 0, 2]] * 3
    end = {"game_id": first.heard["ready"][0][0]["game_id"], "winner_turn_id": 1, "board": board}
    assert await first.next("finish") == end | {"player_turn_id": 1}
    assert await second.next("finish") == end | {"player_turn_id": 2}

    await first.emit("player_ready", {})
    league = await club.until(lambda league: league["standings"][0]["available"])
    assert not league["standings"][1]["ready"]
    assert len(await club.games("pending")) == 1
    await second.emit("player_ready", {})
    assert (await second.next("ready"))["player_turn_id"] == 1


@pytest.mark.parametrize("size", [6, 3])
async def test_dots_and_boxes_agrees_with_the_originals_geometry(hall, size):
    _, *sockets = await hall.duel("dots", options={"size": size})
    count, rng = size * (size - 1), random.Random(size)
    board, turn = [[99] * count, [99] * count], 1
    boxes = [
        [(0, size * a + b), (0, size * a + b + 1), (1, size * b + a), (1, size * b + a + 1)]
        for a in range(size - 1)
        for b in range(size - 1)
    ]
    for line in rng.sample([(array, at) for array in (0, 1) for at in range(count)], 2 * count):
        ready = await sockets[turn - 1].next("ready")
        assert ready["board"] == board
        await sockets[turn - 1].play(ready, list(line))
        board[line[0]][line[1]] = 0
        closed = sum(line in box and all(board[i][j] != 99 for i, j in box) for box in boxes)
        board[line[0]][line[1]] = closed if turn == 1 else -closed
        turn = turn if closed else 3 - turn
    lead = sum(map(sum, board))
    for end in await asyncio.gather(*(socket.next("finish") for socket in sockets)):
        assert (end["board"], end["winner_turn_id"]) == (board, (lead != 0) + (lead < 0))


async def test_a_bot_plays_against_someone_on_the_native_api(hall):
    club = await hall.league("connect4", entrants=1, rounds=1)
    bot = await hall.socket()
    bot.plays_by_itself(lambda ready: random.randrange(7))
    await bot.sign_in(club, "Amber")
    await club.play()
    await club.call("start")
    await club.finished()
    [game] = await club.games()
    state = await club.organiser.call(uris.game(game["id"], "state"))
    assert state["result"]["reason"] == "rules"
    discs = [disc for row in (await bot.next("finish"))["board"] for disc in row if disc]
    assert len(discs) == state["ply"]
