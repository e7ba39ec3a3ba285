from tests.rig.players import play_out


async def test_lobby_and_history_queries_read_an_index_in_order(players, server):
    clients = await players.guests(2)
    games = await players.game(clients=clients)
    await play_out(games)
    database, service = server.database(), await players.service()
    await database.command("profile", 2)
    try:
        for status in ("waiting", "started"):
            for kind in (None, "tictactoe"):
                await clients[0].call("lobby.list", kind=kind, status=status)
        await clients[0].call("lobby.mine")
        await clients[0].call("games.turns")
        await clients[0].call("games.of", clients[0].id)
        await clients[0].call("ratings.top", "tictactoe")
        await clients[0].call("league.list")
        await service.call("games.finished")
        await players.game(clients=clients)
    finally:
        await database.command("profile", 0)
    growing = "rooms", "games", "events", "ratings", "leagues", "tokens", "users"
    read = {"ns": {"$in": [f"hexzones.{name}" for name in growing]}, "planSummary": {"$ne": None}}
    plans = await database["system.profile"].find(read).to_list()
    await database["system.profile"].drop()
    await database.client.close()
    assert {plan["ns"] for plan in plans} >= {"hexzones.rooms", "hexzones.games"}
    slow = [p["command"] for p in plans if "COLLSCAN" in p["planSummary"] or p.get("hasSortStage")]
    assert slow == []
