"""The two pages, which carry the CSRF token and lead a person on to our own web client."""

import html

from aiohttp import web

from hexzones.service.host import Host
from hexzones_gateway.files import web_client_url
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


class Pages:
    def __init__(self, host: Host, sessions: Sessions) -> None:
        self._host, self._sessions = host, sessions

    async def front(self, request: web.Request) -> web.Response:
        return self._page(request, "/", "Play on Hexzones")

    async def invitation(self, request: web.Request) -> web.Response:
        room = await find_room(self._host.link, request.match_info["id"])
        return self._page(request, f"/game/{room['id']}", "Join your friend's game on Hexzones")

    def _page(self, request: web.Request, path: str, label: str) -> web.Response:
        url = html.escape(web_client_url(request, self._host.settings) + path)
        response = web.Response(content_type="text/html", headers=_HEADERS)
        token = self._sessions.greet(request, response)
        response.text = _PAGE.format(token=token, url=url, label=label)
        return response
