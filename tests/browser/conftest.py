"""One Chromium for the whole run, and the people who use it.

The browser lives on the session's event loop, so every module here is marked to run on that.
"""

import os
import shutil
from collections.abc import AsyncIterator

import pytest_asyncio
from playwright.async_api import Browser, async_playwright, expect

from tests.browser.crowd import Crowd
from tests.browser.tab import PATIENCE_MS

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each window would otherwise load pages for an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]

expect.set_options(timeout=PATIENCE_MS)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium() -> AsyncIterator[Browser]:
    on_path = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=os.environ.get("HEXZONES_TEST_BROWSER") or on_path, args=QUIET
        )
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def crowd(chromium, server) -> AsyncIterator[Crowd]:
    async with Crowd(chromium, server.url) as crowd:
        yield crowd
