"""What an admin can do to the users and games of a dump."""


async def moderate(players, documents, accounts):
    admin = await players.admin()
    stored = {
        collection: {
            document["_id"]: document for name, document in documents if name == collection
        }
        for collection in ("users", "games", "events")
    }

    line = next(event for event in stored["events"].values() if event["type"] == "chat")
    game = stored["games"][line["_id"].partition(":")[0]]
    author = game["players"][line["seat"]]["id"]
    reporter = next(client for client in accounts if client.id != author)
    await reporter.call("auth.report", author, "abuse", game=game["_id"])
    [report] = (await admin.call("admin.reports"))["reports"]
    chat = (await admin.call("admin.report", report["id"]))["chat"]
    assert (author, line["text"]) in [(each["user"]["id"], each["text"]) for each in chat]

    running = (await admin.call("admin.games"))["games"]
    old = [each["id"] for each in running if each["id"] in stored["games"] and not each["league"]]
    assert old
    operator = await players.service()
    for game_id in old:
        await admin.call("admin.end", game_id)
        assert (await operator.call(f"game.{game_id}.state"))["result"]["detail"] == "operator"

    for number, user in enumerate(stored["users"].values()):
        found = await admin.call("admin.users", user["username"].upper())
        assert user["_id"] in [each["id"] for each in found["users"]]
        await admin.call("admin.rename", user["_id"], f"Renamed {number}")
        await admin.call("admin.mute", user["_id"])
        await admin.call("admin.promote", user["_id"], False)
        now = await admin.call("admin.ban", user["_id"])
        assert (now["username"], now["muted"], now["banned"]) == (f"Renamed {number}", True, True)
