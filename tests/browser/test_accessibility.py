"""No screen has a serious fault for axe, in light or dark, or is wider than a phone."""

from random import Random

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.browser.crowd import unique

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def advance(players, game_id, plies):
    """Plays at random, and stops on the first seat's turn."""
    dice, state = Random(4), await players[0].call(f"game.{game_id}.state")
    while state["turn"] is not None and (state["ply"] < plies or state["turn"] != 0):
        move, mover = dice.choice(state["legal"]), players[state["turn"]]
        state = await mover.call(f"game.{game_id}.play", move=move, ply=state["ply"])


async def seated(players, kind, **terms):
    room = await players[0].call("lobby.create", kind=kind, **terms)
    await players[1].call("lobby.join", id=room["id"])
    return room["id"]


async def test_login_lobby_and_waiting_room_are_accessible(crowd):
    tab = await crowd.tab()
    await audit(tab, "login")
    await tab.choose("Register")
    await tab.submit("Create account", {"Username": "Blue", "Password": "a", "Password again": "b"})
    await audit(tab, "register")

    others, room_name = [await crowd.script(name) for name in ("Amber", "Green")], unique("Room ")
    await advance(others, await seated(others, "othello"), plies=20)
    await others[0].call("lobby.create", kind="hexzones", name=room_name, password="sesame")
    await tab.choose("Guest")
    await tab.submit("Play as a guest", {"Your name": "W" * 32})
    await tab.button("New game").click()
    await tab.page.get_by_text("Hexzones options").click()
    await audit(tab, "new-game")
    await tab.submit("Create game", {"Name (optional)": "W" * 60})
    await tab.field("Invitation link").wait_for()
    await audit(tab, "waiting")

    await tab.link("Play").click()
    await tab.region("Games to watch").locator(".board").first.wait_for()
    await audit(tab, "lobby")
    await tab.page.get_by_role("button", name=room_name).click()
    await audit(tab, "password")
    await tab.button("Close").click()
    await tab.start("Dots and boxes", "Quick match")
    await audit(tab, "quick-match")
    await tab.button("Play the computer").click()
    await audit(tab, "computer")
    await tab.button("Close").click()
    await tab.button("Preferences").click()
    await audit(tab, "preferences")
    await tab.page.goto("/nowhere")
    await audit(tab, "not-found")


async def test_every_board_and_the_result_are_accessible(crowd):
    me = await crowd.guest("Blue")
    players = [await crowd.script(me), await crowd.script("Amber")]
    tab = await crowd.tab(me)
    await tab.has_lobby()
    clock = {"initial": 600, "increment": 5}
    for kind, plies, terms in [
        ("hexammon", 40, {}),
        ("othello", 22, {"clock": clock}),
        ("connect4", 12, {"clock": clock}),
        ("dots", 38, {}),
        ("tictactoe", 4, {}),
        ("hexzones", 6, {"clock": clock}),
    ]:
        await tab.link("Leaderboard").click()
        game_id = await seated(players, kind, **terms)
        await advance(players, game_id, plies)
        await tab.page.locator(f".toast [href='/game/{game_id}']").click()
        assert await tab.has_turn()
        if kind == "hexammon":
            await tab.targets.first.click()
        await audit(tab, kind)

    await players[1].call(f"game.{game_id}.chat", text="Shall we call it a draw?")
    await players[1].call(f"game.{game_id}.draw", ply=6)
    await expect(tab.button("Accept draw")).to_be_visible()
    await audit(tab, "draw-offer")
    await advance(players, game_id, plies=12)
    await expect(tab.result).to_be_visible()
    await audit(tab, "result")


async def test_leaderboard_and_profile_are_accessible(crowd):
    me = await crowd.account("Blue")
    players = [await crowd.script(me), await crowd.script(await crowd.account("Amber"))]
    losers = [1, 1, 0, 1]
    for loser in losers:
        game_id = await seated(players, "hexzones", rated=True)
        await advance(players, game_id, plies=4)
        await players[loser].call(f"game.{game_id}.resign")
    await crowd.rating(players[0], games=len(losers))

    tab = await crowd.tab(me, "/leaderboard")
    row = tab.page.get_by_role("row", name=me["user"]["username"])
    await row.wait_for()
    await audit(tab, "leaderboard")
    await row.get_by_role("link").click()
    await tab.field("Past games").wait_for()
    await audit(tab, "profile")


async def test_the_league_pages_are_accessible(crowd):
    me = await crowd.guest("Organiser")
    organiser = await crowd.script(me)
    league = await organiser.call(
        "league.create", kind="othello", name="Club night", clock={"perMove": 600}, openings=6
    )
    entrants = [await crowd.script(name) for name in ("Blue", "Amber", "Green", "Rose")]
    for entrant in entrants:
        await entrant.call(f"league.{league['id']}.join")

    tab = await crowd.tab(me, "/leagues")
    await tab.page.locator(f"[href='/league/{league['id']}']").wait_for()
    await audit(tab, "leagues")
    await tab.button("New league").click()
    await audit(tab, "new-league")
    await tab.button("Close").click()
    await tab.page.locator(f"[href='/league/{league['id']}']").click()
    await tab.button("Start the league").wait_for()
    await audit(tab, "league-waiting")

    await tab.button("Start the league").click()
    await expect(tab.region("Latest games").locator(".board")).to_have_count(2)
    game = await tab.region("Latest games").get_by_role("link").first.get_attribute("href")
    await organiser.call(f"league.{league['id']}.award", game=game.rpartition("/")[2], winner=0)
    await expect(tab.region("Cross table").locator(".won")).to_have_count(1)
    await audit(tab, "league-running")
