"""`examples/page.html`, on a site of its own."""

import re
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import RawTestServer
from playwright.async_api import Page, expect

from tests.browser.crowd import Crowd

EXAMPLE = Path(__file__).parents[2] / "examples" / "page.html"
RESULT = re.compile(r"^(You won|You lost|Nobody won)\.$")


async def outside_page(crowd: Crowd) -> Page:
    text = EXAMPLE.read_text().replace("http://127.0.0.1:8080", crowd.url)
    assert len(text.splitlines()) <= 20

    async def serve(_):
        return web.Response(text=text, content_type="text/html")

    async with RawTestServer(serve) as site:
        return (await crowd.tab(url=f"http://127.0.0.1:{site.port}")).page


async def play_on(page: Page, *, up_to: int | None = None) -> None:
    """Presses the first button until there is a result, or the board has `up_to` crosses."""
    button, result = page.get_by_role("button").first, page.get_by_text(RESULT)
    board = page.locator("#board")
    await button.wait_for()
    made = (await board.inner_text()).count("X")
    while made != up_to and not await result.is_visible():
        await button.click()
        made += 1
        await expect(board).to_have_text(re.compile(f"^[^X]*(X[^X]*){{{made}}}$"))
        await button.or_(result).wait_for()
