"""Every kind of bot goes on after what it runs on has been killed."""

import asyncio

from tests.coordinator.hall import Hall, any_legal_square
from tests.rig.players import play_randomly
from tests.rig.server import module_server

server = module_server(
    "--no-rate-limits", apart="bots", services="auth,dispatcher,worker,league,bots,gateway"
)

WAITS_FOR_A_FILE = """
import os, time

def move(position):
    while len(position.cells) > 10 and not os.path.exists("go"):
        print("Thinking")
        time.sleep(0.1)
    return position.legal[0]
"""


async def test_the_computer_takes_up_its_games_after_its_own_restart(server, players):
    owner = await players.guest()
    [old] = await players.game("connect4", [owner], computer="easy")
    server.kill("bots")
    await old.play("d")
    [new] = await players.game("tictactoe", [owner], computer="easy", seat=1)
    for end in await asyncio.gather(play_randomly(old), play_randomly(new)):
        assert end["result"]["reason"] == "rules"


async def test_a_league_of_bots_outlives_a_bot_and_the_whole_server(
    server, players, run_bot, tmp_path
):
    (tmp_path / "mine.py").write_text(WAITS_FOR_A_FILE)
    hall = Hall(players)
    try:
        club = await hall.league(rounds=1)
        arguments = "mine.py", "--url", server.url, "--league", club.league["number"]
        mine = await run_bot(*arguments)
        nodes = [await hall.node(club, "Old", 1), await hall.node(club, "New", 4, server.url)]
        locked = await hall.socket()
        locked.plays_by_itself(any_legal_square)
        await locked.sign_in(club, "Locked", user_password="sesame")
        await mine.says("Waiting for the start")
        await club.call("start")
        await mine.says("Thinking")

        mine.process.kill()
        await mine.ends()
        mine = await run_bot(*arguments)
        await mine.says("Thinking")

        await server.restart()
        (tmp_path / "go").touch()
        locked = await hall.socket()
        locked.plays_by_itself(any_legal_square)
        assert (await locked.sign_in(club, "Locked"))["status"] == 403
        assert await locked.sign_in(club, "Locked", user_password="sesame") is None

        assert await mine.ends() == 0
        assert "Lost the server" in mine.output
        assert "Connected again" in mine.output
        assert [game["result"]["reason"] for game in await club.games()] == ["rules"] * 6
        assert all(len(node.heard["ok_signin"]) > 1 for node in nodes)
    finally:
        await hall.close()
