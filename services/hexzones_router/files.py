"""The web client's built files, and how a file is sent."""

import gzip
import mimetypes
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

STATIC = Path(__file__).parent / "static"
INDEX = "index.html"

_TYPES = {".js": "text/javascript", ".ts": "text/plain"}
"""Where systems disagree: some take TypeScript for video."""
_ARCHIVES = {".tgz": "application/gzip", ".whl": "application/zip"}


class File(NamedTuple):
    plain: bytes
    zipped: bytes | None = None


def built_files() -> dict[str, File]:
    """By path. There are none until the client is built."""
    try:
        return _read((STATIC / INDEX).stat().st_mtime_ns)
    except FileNotFoundError:
        return {}


@lru_cache(maxsize=1)
def _read(index_written: int) -> dict[str, File]:
    """Every build writes the index, so its time tells when to read the files again."""
    paths = [path for path in STATIC.rglob("*") if path.is_file()]
    return {path.relative_to(STATIC).as_posix(): read_file(path) for path in paths}


def read_file(path: Path) -> File:
    plain = path.read_bytes()
    return File(plain, None if path.suffix in _ARCHIVES else gzip.compress(plain))


def send(request: Any, name: str, file: File) -> bytes:
    kind = (_TYPES | _ARCHIVES).get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    kind = kind or "application/octet-stream"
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
