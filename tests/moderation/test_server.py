import pytest

from hexzones.protocol.errors import GameOver, NotFound
from tests.rig.players import play_moves


async def test_health_names_each_service_and_counts_the_load(players, server):
    admin, games = await players.admin(), await players.game()
    await play_moves(games, "a1")
    health = await admin.call("admin.health")
    assert health["services"] == dict.fromkeys(server.settings.services, True)
    load = health["load"]
    assert load["connections"] >= 3 and load["games"] >= 1
    assert load["moves"] >= 1 and load["moveSeconds"] > 0


async def test_a_running_game_is_listed_and_its_ending_is_logged_once(players):
    admin = await players.admin()
    (game, _), (aborted, _) = await players.game(private=True), await players.game()
    assert game.id in [each["id"] for each in (await admin.call("admin.games"))["games"]]
    for _ in range(2):
        await admin.call("admin.end", game.id, 1)
    result = (await game.until(lambda state: state["result"]))["result"]
    assert (result["winner"], result["detail"]) == (1, "operator")
    with pytest.raises(GameOver):
        await admin.call("admin.end", game.id, 0)
    with pytest.raises(NotFound):
        await admin.call("admin.end", f"{game.id}.state")
    await aborted.call("abort")
    await admin.call("admin.end", aborted.id)
    actions = (await admin.call("admin.log"))["actions"]
    own = [action for action in actions if (action["by"] or {}).get("id") == admin.id]
    assert [(action["action"], action["detail"]) for action in own] == [("end", game.id)]


async def test_reports_and_the_log_expire_after_a_year(server):
    database = server.database()
    for name in ("reports", "admin_log"):
        indexes = (await database[name].index_information()).values()
        assert 365 * 24 * 3600 in [index.get("expireAfterSeconds") for index in indexes]
    await database.client.close()
