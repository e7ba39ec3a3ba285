import json

from tests.rig.server import free_port


async def test_bench_plays_whole_games_and_leaves_none_running(server, players):
    flags = "--games", 3, "--seconds", 3, "--warmup", 0, "--json"
    figures = json.loads((await server.run("bench", "--url", server.url, *flags)).stdout)
    assert (figures["games"], figures["errors"]) == (3, {})
    assert figures["moves"] > 0 and 0 < figures["p50Ms"] <= figures["p99Ms"]

    database = server.database()
    ours = {"players.username": "Bench"}
    games = await database["games"].find(ours).to_list()
    await database.client.close()
    assert {game["status"] for game in games} == {"over"}
    assert sum(game["plies"] for game in games) >= figures["moves"]
    assert sum(game["result"]["reason"] == "rules" for game in games) >= figures["gamesFinished"]


async def test_bench_names_a_server_that_is_not_there(server):
    url = f"http://127.0.0.1:{free_port()}"
    done = await server.run("bench", "--url", url, check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("hexzones: Cannot reach ws://127.0.0.1")
