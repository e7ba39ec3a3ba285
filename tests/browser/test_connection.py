"""A link that stalls or breaks."""

import pytest
from playwright.async_api import expect

from tests.rig.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_stalled_link_shows_on_both_sides_and_the_pending_move_is_sent_again(crowd, server):
    """Nothing is closed: the bytes just stop."""
    amber = await crowd.tab(await crowd.guest("Amber"))
    await amber.start("Tic-tac-toe", "Friend")
    await amber.choose("Second")
    await amber.button("Get the link").click()
    await amber.field("Invitation link").wait_for()
    async with Proxy(server) as proxy:
        blue = await crowd.tab(await crowd.guest("Blue"), f"/game/{amber.game_id}", url=proxy.url)
        assert await blue.has_turn()

        proxy.lose = {"requests", "replies"}
        await blue.cell("b2").click()
        await expect(blue.targets).to_have_count(0)
        await expect(blue.connection_lost).to_be_visible()
        await expect(amber.status).to_contain_text("PausedWaiting for Blue")

        proxy.cut()
        await expect(blue.connection_lost).to_be_hidden()
        await expect(amber.status).to_contain_text("Your turn")
        await amber.cell("a1").click()
        await blue.shows({"b2": {"owner": 0}, "a1": {"owner": 1}})


async def test_a_move_whose_reply_is_lost_counts_once_and_missed_moves_are_caught_up(crowd, server):
    async with Proxy(server) as proxy:
        clock = {"initial": 900, "increment": 0}
        blue, amber, game_id = await crowd.duel("connect4", url=proxy.url, clock=clock)
        game = await amber.follow(game_id)
        assert await blue.has_turn()

        proxy.lose = {"replies"}
        await blue.cell("d").click()
        await game.until(lambda state: state["ply"] == 1)
        await game.play("d")
        await game.call("chat", text="Still there?")
        proxy.cut()

        await expect(blue.page.get_by_role("log")).to_contain_text("Still there?")
        await blue.cell("e").click()
        await expect(blue.region("Moves").locator("li span")).to_have_text(["d", "d", "e"])
        await blue.shows((await game.until(lambda state: state["ply"] == 3))["cells"])
