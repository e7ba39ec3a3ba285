"""The two pages, which carry the CSRF token: the operator's own, or links to our web client."""

import html
import re
from collections.abc import Sequence

from aiohttp import web

from hexzones.service.host import Host
from hexzones_gateway.files import find, web_client_url
from hexzones_gateway.settings import SiteSettings
from hexzones_gateway.tictactoe.rooms import find_room
from hexzones_gateway.tictactoe.sessions import Sessions

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="csrf-token" content="{token}">
<title>Tic-tac-toe</title>
<style>body {{ font: 1.25rem system-ui; text-align: center; margin: 20vh 1rem }}</style>
</head>
<body>
<main>
<h1>Tic-tac-toe</h1>
<p><a href="{url}">{label}</a></p>
</main>
</body>
</html>
"""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}
_OPERATORS_HEADERS = _HEADERS | {"Content-Security-Policy": "frame-ancestors 'none'"}

_GAME_FILES = ("game.html", "game/index.html")
_INVITATION_FILES = ("game/new/friend.html", "game/new/friend/index.html", *_GAME_FILES)

_TOKEN_TAG = re.compile(
    rb"""<meta\s(?=(?:"[^"]*"|'[^']*'|[^"'>])*?name=["']?csrf-token)(?:"[^"]*"|'[^']*'|[^"'>])*>""",
    re.IGNORECASE,
)
_HEAD_TAG = re.compile(rb"<head(\s[^>]*)?>|\Z", re.IGNORECASE)


class Pages:
    def __init__(self, host: Host, sessions: Sessions) -> None:
        self._host, self._sessions = host, sessions
        folder = SiteSettings().gateway_files
        self._root = folder and folder.resolve()

    async def front(self, request: web.Request) -> web.Response:
        return self._page(request, _GAME_FILES, "/", "Play on Hexzones")

    async def invitation(self, request: web.Request) -> web.Response:
        given = request.match_info["id"]
        # A chat app may have glued a full stop to the link, and a page posts to its own address.
        room = await find_room(self._host.link, re.split("[^0-9a-z-]", given)[0])
        if given != room["id"]:
            raise web.HTTPFound(room["id"])
        label = "Join your friend's game on Hexzones"
        return self._page(request, _INVITATION_FILES, f"/game/{room['id']}", label)

    def _page(
        self, request: web.Request, names: Sequence[str], path: str, label: str
    ) -> web.Response:
        """The first of the operator's files with these names, or else a link to `path`."""
        found = (self._root and find(self._root, name) for name in names)
        if file := next(filter(None, found), None):
            response = web.Response(content_type="text/html", headers=_OPERATORS_HEADERS)
            response.body = with_token(file.read_bytes(), self._sessions.greet(request, response))
            return response
        url = html.escape(web_client_url(request, self._host.settings) + path)
        response = web.Response(content_type="text/html", headers=_HEADERS)
        token = self._sessions.greet(request, response)
        response.text = _PAGE.format(token=token, url=url, label=label)
        return response


def with_token(page: bytes, token: str) -> bytes:
    """In place of the page's own tag, or else at the start of its head."""
    tag = f'<meta name="csrf-token" content="{token}">'.encode()
    filled, count = _TOKEN_TAG.subn(tag, page)
    return filled if count else _HEAD_TAG.sub(rb"\g<0>" + tag, page, count=1)
