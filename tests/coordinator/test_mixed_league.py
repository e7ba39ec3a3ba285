"""Every generation of client in one league, with the habits that real bots have."""

import asyncio
import random
from collections import Counter

from hexzones.bot.online import play_league
from hexzones.protocol import uris
from tests.coordinator.hall import any_legal_square
from tests.rig.players import eventually

# A bot is in a hurry only for its first move in a game, and to ask for the next game.
TERMS = {"rounds": 1, "clock": {"initial": 6, "increment": 60}, "awaySeconds": 6}


async def finish_of(bot, game):
    number = int(game["id"].replace("-", "")[:12], 16)
    [end] = await eventually(lambda: [e for (e,) in bot.heard["finish"] if e["game_id"] == number])
    return end


async def test_a_league_of_every_client_and_every_bad_habit_ends_with_the_right_table(hall):
    main_port = hall.server.url
    club = await hall.league(**TERMS)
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
    played_out = Counter()
    for game in games:
        names = [user["username"] for user in game["players"]]
        if game["result"]["reason"] != "rules":  # On a slow machine, not only the dead bot's.
            scores = [seat == game["result"]["winner"] for seat in (0, 1)]
        else:
            played_out.update(names)
            seat = names[0] == "Library"
            end = await finish_of(bots[names[seat]], game)
            scores = [end["board"].count(1), end["board"].count(2)]
            assert end["player_turn_id"] == seat + 1
            assert end["winner_turn_id"] == (scores[0] != scores[1]) + (scores[0] < scores[1])
            assert scores == (await ours.call(uris.game(game["id"], "state")))["scores"]
        for name, own, other in zip(names, scores, scores[::-1], strict=True):
            expected[name][
                "wins" if own > other else "draws" if own == other > 0 else "losses"
            ] += 1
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

    assert all(played_out[name] >= 3 for name in expected if name != "Doomed 4.x"), played_out
    assert await bots["Doomed 4.x"].process.wait() == -9
    assert "timeout" in [game["result"]["reason"] for game in games]
    assert any(game["forfeit"] for game in games)
    assert table["Doomed 4.x"]["losses"] > 3
    for name in ("Flaky 2.x", "Flaky 4.x"):
        assert len(bots[name].heard["ok_signin"]) > 1
    asked = Counter((r["game_id"], r["movementNumber"]) for (r,) in started[2].heard["ready"])
    assert max(asked.values()) > 1
    transports = [bot.transport for bot in started]
    assert transports == ["websocket", "polling", "websocket", "websocket", "websocket", "polling"]
