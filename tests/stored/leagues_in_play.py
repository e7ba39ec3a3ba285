"""Leagues that a dump leaves in mid-play, and their way on to the end after it is restored."""

from hexzones.client import Client
from tests.league.entrants import UNHURRIED, Club, followers, seats_of
from tests.rig.players import PASSWORD, eventually, play_moves

ENTRANTS = ("Amber", "Coral", "Ochre")
FORMATS = (
    {"rounds": 2, "openings": 1},
    {"format": "swiss", "rounds": 2, "rated": True},
    {"format": "knockout", "rounds": 1},
    {"format": "arena", "minutes": 0.1},
)


async def leave(players, formats=FORMATS):
    """Each has a game that is over, and one with a move. Returns their answers."""
    entrants, held = [await players.account(name) for name in ENTRANTS], []
    for terms in formats:
        made = await entrants[0].call("league.create", kind="connect4", **UNHURRIED | terms)
        club = Club(players, entrants[0], made, entrants)
        for entrant in entrants:
            await club.call_as(entrant, "join")
        await club.call("start")
        first = await next_game(club)
        await (await followers(club, first))[0].call("resign")
        await play_moves(await followers(club, await next_game(club)), "d")
        if "format" not in terms:
            await club.call("award", game=6, winner=None)
        elif terms["format"] == "arena":  # Its time would be up long before the dump is opened.
            await club.call("pause")
            await club.call("correct", game=1, winner=None)
        held.append({"state": await club.call("state"), "games": await club.games()})
    return held


async def come_back(players, held, differences):
    url = players.server.url
    entrants = [players.keep(await Client.login(url, name, PASSWORD)) for name in ENTRANTS]
    clubs = [Club(players, entrants[0], then["state"], entrants) for then in held]
    for club, then in zip(clubs, held, strict=True):
        now = {"state": await club.call("state"), "games": await club.games()}
        assert list(differences(then, now)) == []
        (interrupted,) = await club.games("running")
        games = await followers(club, interrupted)
        assert games[0].state["lastMove"]["move"] == "d"
        await play_moves(games, "d")
        await club.call("pause", paused=False)
    for club, then in zip(clubs, held, strict=True):
        while (game := await next_game(club)) is not True:
            await club.call("award", game=game["id"], winner=0)
        games, league = await club.games(), await club.call("state")
        over = [game for game in then["games"] if game["status"] == "over"]
        assert list(differences(over, [games[game["number"] - 1] for game in over])) == []
        assert len(games) == league["total"] == league["finished"]
        for row in league["standings"]:
            scored = (zip(seats_of(game), game["points"], strict=True) for game in games)
            points = [p for game in scored for user, p in game if user == row["user"]["id"]]
            assert row["points"] == sum(points) + sum(bye["points"] for bye in row["byes"])


async def next_game(club):
    """True once the league is finished."""

    async def running():
        for entrant in club.entrants:
            league = await club.call_as(entrant, "ready")
        return league["status"] == "finished" or next(iter(await club.games("running")), None)

    return await eventually(running)
