"""The users of one test: some at a browser, some scripted."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from random import Random
from typing import Any, Self
from uuid import uuid4

from playwright.async_api import Browser, BrowserContext, ConsoleMessage

from hexzones.client import Client
from hexzones.client.link import Link
from tests.browser.tab import DESKTOP, PATIENCE_MS, Tab
from tests.rig.players import PASSWORD, eventually

Credentials = dict[str, Any]
Strategy = Callable[[dict[str, Any]], str]


def unique(name: str) -> str:
    """Tests share a server, where an account's name can be taken only once."""
    return f"{name}{uuid4().hex[:6]}"


class Crowd:
    """Closing it fails the test if a page raised, or broke its Content-Security-Policy."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.url, self._browser = url, browser
        self._open = AsyncExitStack()
        self._faults: list[str] = []

    async def __aenter__(self) -> Self:
        self._anonymous = await self._open.enter_async_context(Link(self.url))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()
        assert self._faults == []

    async def guest(self, name: str) -> Credentials:
        return await self._anonymous.call("auth.guest", username=name)

    async def account(self, name: str) -> Credentials:
        return await self._anonymous.call("auth.register", username=unique(name), password=PASSWORD)

    async def login(self, username: str) -> Credentials:
        return await self._anonymous.call("auth.login", username=username, password=PASSWORD)

    async def script(self, user: Credentials | str) -> Client:
        """A name stands for a new guest."""
        user = await self.guest(user) if isinstance(user, str) else user
        client = Client(self.url, user["user"]["id"], user["token"])
        return await self._open.enter_async_context(client)

    async def tab(
        self, user: Credentials | None = None, path: str = "/", *, url: str = "", **device: Any
    ) -> Tab:
        """A browser of its own, in which `user` has stayed signed in."""
        url = url or self.url
        stored = [{"name": "hexzones.credentials", "value": json.dumps(user)}] if user else []
        context = await self._browser.new_context(
            base_url=url,
            reduced_motion="reduce",
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
            **(device or DESKTOP),
        )
        self._open.push_async_callback(context.close)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self._faults.append(str(event.error)))
        context.on("console", self._check_console)
        return await self.another_tab(context, path)

    async def another_tab(self, context: BrowserContext, path: str) -> Tab:
        page = await context.new_page()
        await page.goto(path)
        return Tab(page)

    async def duel(
        self, kind: str, *, url: str = "", device: dict[str, Any] = DESKTOP, **terms: Any
    ) -> tuple[Tab, Client, str]:
        """Blue at a browser in the first seat, a scripted Amber in the second, and their game."""
        amber = await self.script("Amber")
        room = await amber.call("lobby.create", kind=kind, seat=1, **terms)
        blue = await self.tab(await self.guest("Blue"), f"/game/{room['id']}", url=url, **device)
        await blue.status.wait_for()
        return blue, amber, room["id"]

    def plays(self, client: Client, game_id: str, strategy: Strategy | None = None) -> asyncio.Task:
        """Has a script play a game in the background. The task gives the final State."""
        dice = Random(1)

        async def play_out() -> dict[str, Any]:
            game = await client.follow(game_id)
            async for state in game.turns():
                move = strategy(state) if strategy else dice.choice(state["legal"])
                await game.play_if_current(move, state["ply"])
            return game.state

        return self.background(play_out())

    async def enters(self, client: Client, league_id: str, strategy: Strategy) -> None:
        """Has a script join a league and play all its games there."""

        async def play(game_id: str) -> None:
            await self.plays(client, game_id, strategy)
            await client.call(f"league.{league_id}.ready")

        await client.notices(
            lambda notice: notice["type"] == "start" and self.background(play(notice["game"]))
        )
        await client.call(f"league.{league_id}.join")

    async def rating(self, client: Client, games: int = 1) -> dict[str, Any]:
        """A user's rating, once it counts that many games."""

        async def counted() -> list[dict[str, Any]]:
            ratings = (await client.call("ratings.of", user=client.id))["ratings"]
            return [rating for rating in ratings if rating["games"] >= games]

        return (await eventually(counted))[0]

    def background(self, work: Coroutine) -> asyncio.Task:
        task = asyncio.create_task(work)
        self._open.callback(task.cancel)
        return task

    def _check_console(self, message: ConsoleMessage) -> None:
        if "Content Security Policy" in message.text:
            self._faults.append(message.text)
