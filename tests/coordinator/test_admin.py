from datetime import datetime

from tests.coordinator.hall import names_in


def status(wanted):
    return lambda news: news == {"status": wanted}


async def test_an_admin_starts_awards_and_resets_and_everyone_hears_of_it(hall):
    club = await hall.league("connect4", rounds=1)
    number = club.league["number"]
    amber, blue = [await hall.player(club, name) for name in ("Amber", "Blue")]
    admin, viewer = await hall.admin(club), await hall.player(club, "Wall", user_role="viewer")
    await admin.next("tournament_status_changed", status("waiting"))

    await admin.emit("start_tournament", str(number))
    await amber.next("tournament_status_changed", status("ongoing"))
    [game] = await admin.next("game_list_changed", len)
    assert datetime.fromisoformat(game["date_time"]).tzinfo
    assert (game["status"], game["winner"]) == ("ongoing", None)
    names = [game[seat]["user_name"] for seat in ("player_1", "player_2")]
    first, second = [{"Amber": amber, "Blue": blue}[name] for name in names]
    for mover, column in ((first, 3), (second, 0)):
        await mover.play(await mover.next("ready"), column)
    assert (await first.next("ready"))["game_id"] == game["id"]

    award = {"tournament_id": number, "game_id": game["id"], "winner_turn_id": 2}
    await admin.emit("unstuck_game", award)
    assert (await first.next("finish"))["winner_turn_id"] == 2
    await admin.next("tournament_status_changed", status("finished"))
    winner, loser = admin.heard["player_list_changed"][-1][0]
    assert winner == {
        "id": game["player_2"]["id"],
        "user_name": names[1],
        "ranking": 1,
        "wins": 1,
        "loses": 0,
        "draws": 0,
        "available": False,
    }
    seats = {"player_1": loser, "player_2": winner}
    over = game | seats | {"winner": winner, "status": "finished"}
    assert admin.heard["game_list_changed"][-1] == ([over],)
    shown = {"game_id": game["id"], "movement_log": [[1, 3], [2, 0]], "winner_turn_id": 2}
    assert await viewer.next("game_finished") == shown | seats
    assert {event for event in viewer.heard if viewer.heard[event]} == {
        "ok_signin",
        "game_finished",
    }

    await admin.emit("reset_tournament", number)
    await admin.next("tournament_status_changed", status("waiting"))
    assert admin.heard["game_list_changed"][-1] == ([],)
    assert names_in(await club.call("state")) == ["Amber", "Blue"]
    await admin.emit("start_tournament", number)
    again = await first.next("ready")
    assert (again["movementNumber"], again["game_id"] == game["id"]) == (0, False)

    await admin.emit("unstuck_game", award | {"game_id": again["game_id"], "winner_turn_id": 0})
    assert (await first.next("finish"))["winner_turn_id"] == 0


async def test_admin_events_need_this_leagues_secret(hall):
    club, other = await hall.league(entrants=2), await hall.league()
    viewer = await hall.player(club, "Wall", user_role="viewer")
    outsiders = [await hall.socket(), await hall.player(club, "Amber"), await hall.admin(other)]
    for socket in (viewer, *outsiders):
        await socket.emit("start_tournament", club.league["number"])
        refusal = await socket.next("refused")
        assert (refusal["event"], refusal["status"]) == ("start_tournament", 403)
    assert (await club.call("state"))["status"] == "waiting"


async def test_an_admin_is_told_why_an_event_did_nothing(hall):
    club = await hall.league()
    admin, award = await hall.admin(club), {"tournament_id": club.league["number"], "game_id": 5}
    for event, data, cause in (
        ("start_tournament", club.league["number"], "two entrants"),
        ("unstuck_game", award | {"winner_turn_id": 1}, "no such game"),
        ("unstuck_game", award | {"winner_turn_id": 3}, "winner_turn_id"),
        ("unstuck_game", "please", "an object"),
    ):
        await admin.emit(event, data)
        assert cause in (await admin.next("refused"))["message"]
