"""Serves the web client: its files, and its index for every link into it."""

import gzip
import mimetypes
from pathlib import Path
from typing import Any, NamedTuple

from twisted.web.resource import Resource

from hexzones_router.relay import Relay

STATIC = Path(__file__).parent / "static"

_MOUNTED_LATER = ("healthz", "metrics", "ws")
"""Crossbar opens the port first, and until then these would get the index, with a 200."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}


class _File(NamedTuple):
    changed: int
    plain: bytes
    zipped: bytes


class WebClient(Resource):  # type: ignore[misc]
    """Crossbar hangs the other paths on this one, so it cannot be a leaf."""

    def __init__(self, extra: Any) -> None:
        super().__init__()
        self._files: dict[Path, _File] = {}
        self.putChild(b"socket.io", Relay())  # Crossbar's own paths cannot hold a dot.

    def getChild(self, path: bytes, request: Any) -> "WebClient":
        request.postpath = []
        return self

    def render_GET(self, request: Any) -> bytes:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        wanted = request.path.decode("latin-1").lstrip("/")
        if wanted in _MOUNTED_LATER:
            return plain_text(request, 503, "The router is starting.")
        built = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.*")}
        if wanted not in built and (wanted.startswith("assets") or "." in wanted):
            return plain_text(request, 404, "There is no such file.")
        path = built.get(wanted) or built.get("index.html")
        if path is None:
            return plain_text(request, 503, "The web client is not built: run `make web`.")
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        request.setHeader("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        hashed = wanted.startswith("assets/")
        request.setHeader("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")
        file = self._read(path)
        if "gzip" in (request.getHeader("Accept-Encoding") or ""):
            request.setHeader("Content-Encoding", "gzip")
            return file.zipped
        return file.plain

    def _read(self, path: Path) -> _File:
        changed = path.stat().st_mtime_ns
        if path not in self._files or self._files[path].changed != changed:
            plain = path.read_bytes()
            self._files[path] = _File(changed, plain, gzip.compress(plain))
        return self._files[path]


def plain_text(request: Any, status: int, text: str) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    return f"{text}\n".encode()
