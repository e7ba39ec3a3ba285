"""What a server hands out under /kit/."""

import asyncio
import json
import re
import shlex
from pathlib import Path
from urllib.parse import urljoin

import aiohttp
import pytest
from twisted.web.test.requesthelper import DummyRequest

from hexzones_router.kit import Kit
from tests.league.entrants import Club
from tests.rig.reverse_proxy import ReverseProxy

ROOT = Path(__file__).parents[2]


async def get(url):
    async with aiohttp.request("GET", url) as response:
        return response, await response.read()


@pytest.mark.parametrize(
    ("key", "kind"),
    [
        ("python", "application/zip"),
        ("javascript", "text/javascript"),
        ("schema", "application/json"),
        ("types", "text/plain"),
        ("npm", "application/gzip"),
    ],
)
async def test_the_index_leads_to_each_file_for_pages_of_any_origin(server, key, kind):
    index, text = await get(f"{server.url}/kit/index.json")
    url = json.loads(text)[key]
    assert url.startswith(f"{server.url}/kit/")
    file, _ = await get(url)
    assert (file.status, file.content_type) == (200, kind)
    for response in (index, file):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert response.headers["Cache-Control"] == "no-cache"


async def test_the_index_is_right_under_a_sub_path_that_the_server_was_not_told_of(server):
    async with ReverseProxy(server, "/games") as proxy:
        address = f"{proxy.url}/kit/index.json"
        index = json.loads((await get(address))[1])
        _, schema = await get(urljoin(address, index["schema"]))
    assert schema == (ROOT / "shared/hexzones/protocol/schema.json").read_bytes()


def test_the_index_names_the_public_url_where_there_is_one(monkeypatch):
    monkeypatch.setenv("HEXZONES_PUBLIC_URL", "https://example.org/games/")
    index = json.loads(Kit().render(DummyRequest([]), "index.json"))
    assert {url.rpartition("/")[0] for url in index.values()} == {"https://example.org/games/kit"}


async def test_the_line_for_an_earlier_kit_fails_with_where_to_find_the_new_one(server):
    response, _ = await get(f"{server.url}/kit/hexzones_kit-0.0.1-py3-none-any.whl")
    assert response.status == 404
    assert "/kit" in response.reason


async def test_a_bot_installed_only_from_the_printed_line_finishes_a_league(
    server, players, newcomer
):
    terms = ("--kind", "tictactoe", "--number", 4111, "--clock", 600, "--url", server.url)
    printed = (await server.run("league", "create", *terms)).stdout
    url = re.search(r"Students install: +pip install (\S+)", printed)[1]
    await asyncio.to_thread(newcomer.install, url)
    (newcomer.folder / "my_bot.py").write_text("def move(position): return position.legal[0]")

    def run(pattern):
        arguments = shlex.split(re.search(f"hexzones ({pattern} .*)", printed)[1])
        return asyncio.create_task(asyncio.to_thread(newcomer.run, newcomer.hexzones, *arguments))

    rival = await players.guest("Rival")
    club = Club(players, rival, await rival.call("league.find", number=4111), [rival])
    await club.call("join")
    await club.play()
    bot = run("bot")
    await club.until(lambda league: league["entrants"] == 2 or bot.done())
    assert not bot.done(), bot.result()
    await run("league start")
    league = await club.finished()
    assert "The league is over. NAME is number" in (await bot).stdout
    assert [row["played"] for row in league["standings"]] == [2, 2]
    assert {game["result"]["reason"] for game in await club.games()} == {"rules"}
