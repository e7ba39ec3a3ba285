"""Serves the web client: its files, and its index for every link into it."""

import re
from typing import Any

from twisted.web.resource import Resource

from hexzones.service.settings import Settings
from hexzones_router import inside
from hexzones_router.files import INDEX, File, built_files, plain_text, send
from hexzones_router.kit import Kit
from hexzones_router.relay import Relay

_FILE_NAME = re.compile(r"assets(/.*)?|(?!(embed|game|league|user)/).*\.\w+")
"""A link to a page is none, whatever a chat app has glued to its end."""

_MOUNTED_LATER = ("healthz", "metrics", "up", "ws")
"""Crossbar opens the port first, and until then these would get the index, with a 200."""

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors "
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}


class WebClient(Resource):  # type: ignore[misc]
    """Crossbar hangs the other paths on this one, so it cannot be a leaf."""

    def __init__(self, extra: Any) -> None:
        super().__init__()
        self._embed_origins = Settings().embed_origins
        self.putChild(b"socket.io", Relay())  # Crossbar's own paths cannot hold a dot.
        self._kit = Kit()

    def getChild(self, path: bytes, request: Any) -> Any:
        last, request.postpath = [path, *request.postpath][-1], []
        # The Python client takes any path in the server's address for a sub-path.
        return self.children.get(last, self) if last == b"ws" else self

    def render_GET(self, request: Any) -> bytes:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        wanted = request.path.decode("latin-1").removeprefix("/")
        framers = self._embed_origins if wanted.startswith("embed/") else ()
        request.setHeader("Content-Security-Policy", _POLICY + (" ".join(framers) or "'none'"))
        if wanted == "up" and b"ws" in self.children:
            request.setHeader("Cache-Control", "no-store")
            request.setHeader("Access-Control-Allow-Origin", "*")  # Other sites' clients ask too.
            if inside.component.is_deserted:
                request.channel.persistent = False  # The next try may then reach another.
                return plain_text(request, 503, "No service has reached this router.")
            return plain_text(request, 200, "The router takes connections.")
        if wanted in _MOUNTED_LATER:
            return plain_text(request, 503, "The router is starting.")
        if wanted.startswith("kit/") and wanted != "kit/":
            return self._kit.render(request, wanted.removeprefix("kit/"))
        if not (files := built_files()):
            return plain_text(request, 503, "The web client is not built: run `make web`.")
        if wanted in files and wanted != INDEX:
            return send(request, wanted, files[wanted])
        if _FILE_NAME.fullmatch(wanted) and wanted != INDEX:
            return plain_text(request, 404, "There is no such file.")
        # A relative way to the root is right under any sub-path, and without a proxy too.
        root = b"../" * wanted.count("/") or b"./"
        page = files[INDEX].plain.replace(b'<base href="/"', b'<base href="%s"' % root)
        return send(request, INDEX, File(page))
