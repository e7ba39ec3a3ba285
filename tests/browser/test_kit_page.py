"""The lines that install the kit, as the pages give them."""

import aiohttp
import pytest
from playwright.async_api import expect

from tests.browser.audit import audit
from tests.rig.reverse_proxy import ReverseProxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_visitor_gets_lines_that_work_under_a_sub_path(crowd, server):
    async with ReverseProxy(server, "/games") as proxy:
        tab = await crowd.tab(None, "/games/kit", url=proxy.origin)
        for label in ("Install the kit", "Install the package"):
            url = (await tab.field(label).locator("code").inner_text()).split()[-1]
            assert url.startswith(f"{proxy.url}/kit/")
            async with aiohttp.request("GET", url) as response:
                assert response.status == 200
        compile(await tab.field("A first bot").locator("code").inner_text(), "my_bot.py", "exec")
        await audit(tab, "kit")


async def test_a_leagues_page_gives_the_install_line(crowd, server):
    league = await (await crowd.script("Organiser")).call("league.create", kind="othello")
    tab = await crowd.tab(await crowd.guest("Amber"), f"/league/{league['id']}")
    line = tab.field("Install the kit")
    await expect(line).to_contain_text(f"pip install {server.url}/kit/hexzones_kit-")
