"""Serves the web client: its files, and its index for every link into it."""

import gzip
import mimetypes
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from twisted.web.resource import Resource

from hexzones_router.relay import Relay

STATIC = Path(__file__).parent / "static"
_INDEX = "index.html"
_FILE_NAME = re.compile(r"assets(/.*)?|(?!(game|league|user)/).*\.\w+")
"""A link to a page is none, whatever a chat app has glued to its end."""

_MOUNTED_LATER = ("healthz", "metrics", "up", "ws")
"""Crossbar opens the port first, and until then these would get the index, with a 200."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}


class WebClient(Resource):  # type: ignore[misc]
    """Crossbar hangs the other paths on this one, so it cannot be a leaf."""

    def __init__(self, extra: Any) -> None:
        super().__init__()
        self.putChild(b"socket.io", Relay())  # Crossbar's own paths cannot hold a dot.

    def getChild(self, path: bytes, request: Any) -> Any:
        last, request.postpath = [path, *request.postpath][-1], []
        # The Python client takes any path in the server's address for a sub-path.
        return self.children.get(last, self) if last == b"ws" else self

    def render_GET(self, request: Any) -> bytes:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        wanted = request.path.decode("latin-1").removeprefix("/")
        if wanted == "up" and b"ws" in self.children:
            request.setHeader("Cache-Control", "no-store")
            return plain_text(request, 200, "The router takes connections.")
        if wanted in _MOUNTED_LATER:
            return plain_text(request, 503, "The router is starting.")
        try:
            files = _built((STATIC / _INDEX).stat().st_mtime_ns)
        except FileNotFoundError:
            return plain_text(request, 503, "The web client is not built: run `make web`.")
        if wanted in files and wanted != _INDEX:
            return _send(request, wanted, files[wanted])
        if _FILE_NAME.fullmatch(wanted) and wanted != _INDEX:
            return plain_text(request, 404, "There is no such file.")
        # A relative way to the root is right under any sub-path, and without a proxy too.
        root = b"../" * wanted.count("/") or b"./"
        page = files[_INDEX].plain.replace(b'<base href="/"', b'<base href="%s"' % root)
        return _send(request, _INDEX, _File(page))


class _File(NamedTuple):
    plain: bytes
    zipped: bytes | None = None


@lru_cache(maxsize=1)
def _built(index_written: int) -> dict[str, _File]:
    """Every build writes the index, so its time tells when to read the files again."""
    paths = [path for path in STATIC.rglob("*") if path.is_file()]
    contents = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    return {name: _File(plain, gzip.compress(plain)) for name, plain in contents.items()}


def _send(request: Any, name: str, file: _File) -> bytes:
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    request.setHeader("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
    hashed = name.startswith("assets/")
    request.setHeader("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")
    if file.zipped and "gzip" in (request.getHeader("Accept-Encoding") or ""):
        request.setHeader("Content-Encoding", "gzip")
        return file.zipped
    return file.plain


def plain_text(request: Any, status: int, text: str) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    return f"{text}\n".encode()
