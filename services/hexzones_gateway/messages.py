"""Reading what another protocol's client sent."""

from typing import Any, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import ConfigDict
from pydantic_core import from_json

from hexzones.protocol.errors import Invalid
from hexzones.protocol.fields import Request
from hexzones.service.calls import parse


class Message(Request):
    """The original servers ignore fields that they do not know, and their clients send some."""

    model_config = ConfigDict(extra="ignore")


M = TypeVar("M", bound=Message)


def json_object(data: str | bytes) -> dict[str, Any]:
    """Unlike `json.loads`, this refuses lone surrogates, NaN and deep nesting."""
    try:
        value = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise Invalid(f"This is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Invalid("Send a JSON object.")
    return value


async def read_body(request: web.Request, model: type[M]) -> M:
    try:
        data = await request.read()
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise Invalid("The request's body is cut short or wrongly encoded.") from None
    return parse(model, (), json_object(data or b"{}"))
