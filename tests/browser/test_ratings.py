"""Ratings beside the board, on the leaderboard and on a profile."""

import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.rig.players import play_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_first_rated_game_shows_its_change_and_gives_no_place_yet(crowd):
    me = await crowd.account("Blue")
    blue, amber = await crowd.script(me), await crowd.script(await crowd.account("Amber"))
    room = await blue.call("lobby.create", kind="dots", rated=True, private=True, seat=0)
    await amber.call("lobby.join", id=room["id"])
    games = [await player.follow(room["id"]) for player in (blue, amber)]
    for _ in games:
        await play_moves(games, games[0].state["legal"][0])
    tab = await crowd.tab(me, f"/game/{room['id']}")
    await tab.status.wait_for()
    await games[1].call("resign")
    await expect(tab.field("Players").locator(".rating")).to_have_text(
        ["1605 +105", "1395 \N{MINUS SIGN}105"]
    )

    await tab.link("Leaderboard").click()
    await expect(tab.page.get_by_role("table")).to_be_visible()
    await tab.page.goto("/leaderboard?game=dots")
    row = tab.page.get_by_role("row", name=me["user"]["username"])
    await expect(row.locator(".place")).to_have_text("\N{EN DASH}")
    await audit(tab, "leaderboard-provisional")
    await row.get_by_role("link").click()
    await expect(tab.page.get_by_role("img", name="from 1500 to 1605")).to_be_visible()
    await expect(tab.field("Past games")).to_contain_text("Private · Rated")
    await audit(tab, "own-profile")
