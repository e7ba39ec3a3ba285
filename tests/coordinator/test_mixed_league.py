"""Every generation of client in one league, with the habits that real bots have."""

import asyncio
import random
from collections import Counter

from hexzones.bot.online import play_league
from hexzones.protocol import uris
from tests.coordinator.hall import any_legal_square


async def test_a_league_of_every_client_and_every_bad_habit_ends_with_the_right_table(hall):
    main_port = hall.server.url
    club = await hall.league(rounds=1, clock={"perMove": 7}, awaySeconds=4)
    nodes = {
        "Número 1.7 🎲": {"generation": 1, "habit": "strings"},
        "Sondeo año 1.7": {"generation": 1, "transports": ["polling"], "url": main_port},
        "Guesser ñ 2.x": {"generation": 2, "habit": "guesses", "url": main_port},
        "Flaky 2.x": {"generation": 2, "habit": "reconnects"},
        "Flaky 4.x": {"generation": 4, "habit": "reconnects", "url": main_port},
        "Doomed 4.x": {"generation": 4, "habit": "dies", "transports": ["polling"]},
    }
    started = await asyncio.gather(*(hall.node(club, name, **nodes[name]) for name in nodes))
    bots = dict(zip(nodes, started, strict=True))
    bots["Python 5"] = await hall.socket(transports=["polling", "websocket"])
    bots["Python 5"].plays_by_itself(any_legal_square)
    assert await bots["Python 5"].sign_in(club, "Python 5") is None
    ours = await hall.players.guest("Library")
    playing = asyncio.create_task(play_league(ours, club.id, lambda p: random.choice(p.legal)))
    await club.until(lambda league: league["entrants"] == 8)

    admin = await hall.admin(club)
    await admin.emit("start_tournament", club.league["number"])
    league = await playing
    await admin.next("tournament_status_changed", lambda news: news == {"status": "finished"})

    # The table, counted from the discs that each bot was shown at the end of each game.
    games, expected = await club.games(), {name: Counter() for name in [*bots, "Library"]}
    assert len(games) == 28
    for game in games:
        names = [user["username"] for user in game["players"]]
        if "Doomed 4.x" in names:
            scores = [name != "Doomed 4.x" for name in names]
        else:
            assert game["result"]["reason"] == "rules"
            seat = names[0] == "Library"
            number = int(game["id"].replace("-", "")[:12], 16)
            [end] = [
                end for (end,) in bots[names[seat]].heard["finish"] if end["game_id"] == number
            ]
            scores = [end["board"].count(1), end["board"].count(2)]
            assert end["player_turn_id"] == seat + 1
            assert end["winner_turn_id"] == (scores[0] != scores[1]) + (scores[0] < scores[1])
            assert scores == (await ours.call(uris.game(game["id"], "state")))["scores"]
        for name, own, other in zip(names, scores, scores[::-1], strict=True):
            expected[name]["wins" if own > other else "losses" if own < other else "draws"] += 1
    table = {row["user"]["username"]: row for row in league["standings"]}
    listed = {row["user_name"]: row for row in admin.heard["player_list_changed"][-1][0]}
    assert table.keys() == listed.keys() == expected.keys()
    for name, count in expected.items():
        counts = [count["wins"], count["draws"], count["losses"]]
        assert [table[name][key] for key in ("wins", "draws", "losses")] == counts
        assert [listed[name][key] for key in ("wins", "draws", "loses")] == counts
        assert table[name]["points"] == count["wins"] + count["draws"] / 2
    points = [row["points"] for row in league["standings"]]
    assert points == sorted(points, reverse=True)

    assert not any(bot.heard["error_signin"] for bot in bots.values())
    assert bots["Doomed 4.x"].process.returncode == -9
    assert "timeout" in [game["result"]["reason"] for game in games]
    for name in ("Flaky 2.x", "Flaky 4.x"):
        assert bots[name].heard["ok_signin"] == [(), ()]
    asked = Counter((r["game_id"], r["movementNumber"]) for (r,) in started[2].heard["ready"])
    assert max(asked.values()) > 1
    transports = [bot.transport for bot in started]
    assert transports == ["websocket", "polling", "websocket", "websocket", "websocket", "polling"]
