"""Checks a screen with axe-core, in both colour schemes.

With HEXZONES_TEST_SCREENSHOTS set to a folder, it also saves the screen there at each width.
"""

import os
from pathlib import Path

from tests.browser.tab import DESKTOP, PHONE, Tab

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
SCHEMES = ("dark", "light")
NARROWEST = {"width": 320, "height": 640}

_SERIOUS_FAULTS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((n) => `${id} ${n.html} ${n.failureSummary}`));
}"""


async def audit(tab: Tab, name: str) -> None:
    page = tab.page
    await page.locator(".loading").first.wait_for(state="detached")
    await page.evaluate("document.fonts.ready.then(() => {})")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text() + ";0")
    for scheme in SCHEMES:
        await page.emulate_media(color_scheme=scheme)
        # Only the colours differ between the schemes.
        rules = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        faults = await page.evaluate(_SERIOUS_FAULTS, rules)
        assert not faults, f"{name}, {scheme}: {faults}"

    for viewport in (NARROWEST, PHONE["viewport"], DESKTOP["viewport"]):
        await page.set_viewport_size(viewport)
        width = viewport["width"]
        needed = await page.evaluate("document.documentElement.scrollWidth")
        assert needed <= width, f"{name} is {needed} pixels wide"
        if folder := os.environ.get("HEXZONES_TEST_SCREENSHOTS"):
            for scheme in SCHEMES:
                await page.emulate_media(color_scheme=scheme)
                path = Path(folder, f"{name}-{width}-{scheme}.png")
                await page.screenshot(path=path, full_page=await tab.dialog.count() == 0)


async def audit_phone(tab: Tab, name: str) -> None:
    """As `audit`, and leaves the tab at a phone's size for what follows."""
    await audit(tab, name)
    await tab.page.set_viewport_size(PHONE["viewport"])
