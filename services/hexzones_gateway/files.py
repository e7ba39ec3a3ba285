"""Serves an old client's own files, for clients that connect to the host that served them."""

from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from hexzones.service.settings import Settings
from hexzones_gateway.settings import SiteSettings


def install(app: web.Application, settings: Settings) -> None:
    folder = SiteSettings().gateway_files
    root = folder and folder.resolve()

    @web.middleware
    async def serve_files(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_front = (
            request.path == "/" and request.headers.get(hdrs.UPGRADE, "").lower() != "websocket"
        )
        if request.method in ("GET", "HEAD") and (is_front or request.match_info.http_exception):
            if root and (file := find(root, request.path)):
                return web.FileResponse(file, headers={"X-Content-Type-Options": "nosniff"})
            if is_front:
                raise web.HTTPFound(web_client_url(request, settings))
        return await handler(request)

    app.middlewares.append(serve_files)


def web_client_url(request: web.Request, settings: Settings) -> str:
    """Where the sender of this request finds our own web client."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    try:
        return str(request.url.origin().with_port(settings.port))
    except ValueError:
        raise web.HTTPBadRequest(text="The Host header is not a host's name.") from None


def find(root: Path, path: str) -> Path | None:
    """Nothing outside the folder, and nothing hidden such as `.git`."""
    try:
        file = (root / path.lstrip("/")).resolve()
        if file.is_dir():
            file = (file / "index.html").resolve()
        hidden = any(part.startswith(".") for part in file.relative_to(root).parts)
        return file if file.is_file() and not hidden else None
    except (OSError, ValueError, RuntimeError):
        return None
