"""The site behind a reverse proxy, and links as they arrive from a chat."""

import pytest
from playwright.async_api import expect

from tests.rig.players import eventually
from tests.rig.reverse_proxy import ReverseProxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def enter_as_guest(tab, name):
    await tab.choose("Guest")
    await tab.page.get_by_role("textbox").first.fill(name)
    await tab.button("Play as a guest").click()


async def test_friends_meet_under_a_sub_path_by_a_link_with_a_full_stop(crowd, server):
    async with ReverseProxy(server, "/games") as proxy:
        amber = await crowd.tab(None, "/games/", url=proxy.origin)
        await enter_as_guest(amber, "Amber")
        await amber.start("Tic-tac-toe", "Friend")
        await amber.button("Get the link").click()
        link = await amber.field("Invitation link").locator("code").inner_text()
        assert link == amber.page.url == f"{proxy.url}/game/{amber.game_id}"

        blue = await crowd.tab(None, f"{link}.", url=proxy.origin)
        await enter_as_guest(blue, "Blue")
        await blue.status.wait_for()
        await amber.page.reload()
        await amber.status.wait_for()

        assert blue.page.url == link
        links = await amber.page.locator("a[href]").evaluate_all("all => all.map(a => a.href)")
        assert {link.startswith(f"{proxy.url}/") for link in links} == {True}
        assert {path.split("/")[1] for path in proxy.asked} == {"games"}


async def test_a_page_dials_again_only_once_the_server_answers(crowd, server):
    async with ReverseProxy(server) as proxy:
        tab = await crowd.tab(await crowd.guest("Blue"), url=proxy.url)
        await tab.has_lobby()

        proxy.lose_server()
        await eventually(lambda: proxy.asked.count("/up") >= 3)
        assert proxy.asked.count("/ws") == 1
        await expect(tab.connection_lost).to_be_visible()

        proxy.answer = None
        await expect(tab.connection_lost).to_be_hidden()
