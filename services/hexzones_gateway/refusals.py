"""Gives every HTTP failure the shape that its protocol expects."""

import logging
from collections.abc import Iterable, Mapping

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from hexzones.protocol import errors, limits
from hexzones.service.calls import named
from hexzones.service.rates import Rate
from hexzones_gateway.acting import Actors

REQUESTS = Rate("requests from one address", 1000, 12_000)

_STATUS: Mapping[type[errors.CallError], int] = {
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.Full: 403,
    errors.WrongPassword: 403,
    errors.NotFound: 404,
    errors.RateLimited: 429,
    errors.Unavailable: 503,
}
_CAUSES = {
    404: "There is no such route.",
    405: "This route does not take that method.",
    413: f"A request's body is at most {limits.MESSAGE_BYTES // 1024} KiB.",
}
_ERROR_FIELDS = web.AppKey("error_fields", dict[str, str])


def install(app: web.Application, actors: Actors) -> None:
    app[_ERROR_FIELDS] = {}

    @web.middleware
    async def refuse_in_json(request: web.Request, handler: Handler) -> web.StreamResponse:
        field = app[_ERROR_FIELDS].get(request.path.removeprefix("/").partition("/")[0])
        if field is None and request.match_info.http_exception is None:
            return await handler(request)
        headers = {"Cache-Control": "no-store"}
        try:
            actors.host.limiter.spend(REQUESTS, actors.address(request))
            response = await handler(request)
            if not response.prepared:
                response.headers.setdefault("Cache-Control", "no-store")
            return response
        except web.HTTPError as error:
            status, text = error.status, _CAUSES.get(error.status) or error.text
            headers |= {"Allow": error.headers["Allow"]} if status == 405 else {}
        except web.HTTPException:
            raise
        except ConnectionError:
            status, text = 400, "The connection was lost."
        except Exception as error:
            refusal = named(error, f"{request.method} {request.path}")
            status, text = _STATUS.get(type(refusal), 400), str(refusal)
        body = dict.fromkeys([field] if field else ["error", "message"], text)
        return web.json_response(body, status=status, headers=headers)

    app.middlewares.append(refuse_in_json)
    logging.getLogger("aiohttp.server").addFilter(_quotes_no_request)


def claim(app: web.Application, folders: Iterable[str], field: str) -> None:
    """Paths that start with these folders are rate-limited, and fail with `{field: text}`."""
    app[_ERROR_FIELDS].update(dict.fromkeys(folders, field))


def _quotes_no_request(record: logging.LogRecord) -> bool:
    """aiohttp logs a request that it cannot parse with its query string and headers."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)
