"""A page of the web client, in the words of someone using it."""

from collections.abc import Awaitable, Callable
from typing import Any

from playwright.async_api import Locator, Page, expect

PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.status = page.locator("[aria-label='Game status']")
        self.result = page.locator("[aria-label='Result']")
        self.dialog = page.get_by_role("dialog")
        self.targets = page.locator(".board .target")
        self.pieces = page.locator(".play-area .board > :first-child [data-piece]")
        self.announcer = page.locator("[data-ply]")
        self.connection_lost = page.get_by_text("Connection lost")

    @property
    def game_id(self) -> str:
        return self.page.url.rpartition("/game/")[2]

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name: str) -> Locator:
        return self.page.get_by_role("link", name=name, exact=True)

    def heading(self, name: str) -> Locator:
        return self.page.get_by_role("heading", name=name)

    def field(self, label: str) -> Locator:
        return self.page.get_by_label(label, exact=True)

    def region(self, name: str) -> Locator:
        return self.page.get_by_role("region", name=name)

    def cell(self, name: str) -> Locator:
        return self.page.locator(f"[data-cell='{name}']")

    async def choose(self, option: str) -> None:
        await self.page.get_by_role("radio", name=option, exact=True).check()

    async def submit(self, button: str, fields: dict[str, str]) -> None:
        for label, text in fields.items():
            await self.field(label).fill(text)
        await self.button(button).click()

    async def confirm(self, action: str) -> None:
        await self.button(action).click()
        await self.dialog.locator(".danger").click()

    async def download(self, button: str) -> str:
        """The text of the file that a button saves."""
        async with self.page.expect_download() as download:
            await self.button(button).click()
        return (await (await download.value).path()).read_text(encoding="utf-8-sig")

    async def start(self, title: str, way: str) -> None:
        """Chooses a game in the lobby, and presses one of its buttons."""
        await self.choose(title)
        card = self.page.get_by_role("group", name=f"Start {title}", exact=True)
        await card.get_by_role("button", name=way).click()

    async def has_lobby(self) -> None:
        """Waits for the lobby's lists, by when the link is open and the user's notices come."""
        await self.region("Open games").locator(".card").wait_for()

    async def has_turn(self) -> bool:
        """Waits for this player's turn, or for the end of the game."""
        await self.targets.first.or_(self.result).wait_for(state="attached")
        return not await self.result.is_visible()

    async def move(self, pick: Callable[["Tab"], Awaitable[object]]) -> None:
        ply = await self.announcer.get_attribute("data-ply")
        await pick(self)
        await self.page.locator(f"[data-ply]:not([data-ply='{ply}'])").wait_for(state="attached")

    async def play_out(self, pick: Callable[["Tab"], Awaitable[object]]) -> None:
        while await self.has_turn():
            await self.move(pick)

    async def shows(self, cells: dict[str, Any]) -> None:
        """Asserts that the board holds these cells, each with its owner's piece, and no others."""
        await expect(self.pieces).to_have_count(len(cells))
        drawn = await self.pieces.evaluate_all(
            "all => all.map(g => [g.dataset.piece, g.firstChild.classList[1]])"
        )
        assert dict(drawn) == {name: f"seat-{cell['owner']}" for name, cell in cells.items()}

    async def shows_end(self, state: dict[str, Any], seat: int) -> None:
        """Asserts that the result screen agrees with the server's final State."""
        winner = state["result"]["winner"]
        names = [player["username"] for player in state["players"]]
        names[seat] = "You"
        verdict = "Draw" if winner is None else f"{names[winner]} won"
        if winner is None and max(ranks := state["result"]["ranks"]) > 1:
            verdict = "You share the win" if ranks[seat] == 1 else "The win is shared"
        await expect(self.result.get_by_role("heading")).to_have_text(verdict)
        await self.shows(state["cells"])


async def first_target(tab: Tab) -> None:
    await tab.targets.first.click()


async def first_pack_and_tile(tab: Tab) -> None:
    """A move of Hexzones."""
    await tab.page.locator(".hand button:enabled").first.click()
    await first_target(tab)
