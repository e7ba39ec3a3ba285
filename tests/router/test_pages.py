import re

import aiohttp
import pytest
from yarl import URL


@pytest.fixture
async def get(server):
    async def get(path):
        async with aiohttp.request("GET", URL(server.url + path, encoded=True)) as response:
            return response.status, response.headers, await response.text()

    return get


@pytest.mark.parametrize("path", ["/", "/login", "/game/any-id", "/league/x/y", "/game/id.See"])
async def test_every_link_gets_the_index_uncached_and_under_a_csp(get, path):
    status, headers, page = await get(path)
    assert (status, headers["Cache-Control"]) == (200, "no-cache")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "<script" in page


async def test_built_files_are_compressed_and_cached_for_good(get):
    script = re.search(r'src="\.(/assets/[^"]+\.js)"', (await get("/"))[2])[1]
    status, headers, _ = await get(script)
    assert (status, headers["Content-Encoding"]) == (200, "gzip")
    assert "immutable" in headers["Cache-Control"]
    assert "javascript" in headers["Content-Type"]


@pytest.mark.parametrize("path", ["/assets/", "/assets/no.js", "/../main.py", "/%2e%2e/main.py"])
async def test_nothing_else_is_served(get, path):
    assert (await get(path))[0] == 404


@pytest.mark.parametrize(
    ("path", "framers"),
    [
        ("/embed/game/any-id", "http://localhost:*"),
        ("/embed/league/id.See", "http://localhost:*"),
        ("/", "'none'"),
        ("/game/any-id?/embed/", "'none'"),
        ("/game/embed/game/x", "'none'"),
        ("/embedded", "'none'"),
    ],
)
async def test_only_embedded_pages_may_be_framed_and_only_by_the_listed_sites(get, path, framers):
    status, headers, _ = await get(path)
    assert status == 200
    assert headers["Content-Security-Policy"].endswith(f"; frame-ancestors {framers}")
