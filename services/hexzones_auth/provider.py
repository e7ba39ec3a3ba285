"""The OpenID Connect provider, through Authlib. It loads slowly, so import this when needed.

Nothing of the provider's is kept between calls. Sign-ins are rare, so each can afford to ask for
the current endpoints and keys, and a browser is never sent to a provider that is down.
"""

import asyncio
import hmac
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import requests
from authlib.integrations.base_client import (
    BaseApp,
    FrameworkIntegration,
    InvalidIDTokenError,
    OAuth2Mixin,
    OAuthError,
    OpenIDMixin,
)
from authlib.integrations.requests_client import OAuth2Session
from authlib.oauth2.claims import ClaimsOption

from hexzones.protocol.errors import CallError, ProviderFailed, Unauthorized
from hexzones.service.settings import Settings

T = TypeVar("T")

CALLBACK_PAGE = "/login/callback"
_NAME_CLAIMS = ("preferred_username", "nickname", "name", "email")
_THREADS = 16
_QUEUE = 200

log = logging.getLogger(__name__)
logging.getLogger("authlib").setLevel(logging.WARNING)  # Its debug lines quote the verifier.


class Flow(NamedTuple):
    """What ties the end of one sign-in to its start."""

    state: str
    nonce: str
    verifier: str


class Person(NamedTuple):
    subject: str
    """The issuer, and its own id for the person."""
    names: list[str]
    """What they might be called, the best first."""


class _App(OAuth2Mixin[requests.Response], OpenIDMixin, BaseApp[requests.Response]):
    client_cls = OAuth2Session


class Provider:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._redirect = str(settings.public_url).rstrip("/") + CALLBACK_PAGE
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="provider")
        self._waiting = 0

    def flow(self, secret: str) -> Flow:
        """It follows from the browser's secret and the server's, so any replica can go on."""
        return Flow(*(self.derive(part, secret) for part in Flow._fields))

    def derive(self, purpose: str, secret: str) -> str:
        key = self._settings.secret.get_secret_value().encode()
        return hmac.digest(key, f"openid {purpose} {secret}".encode(), "sha256").hex()

    async def authorization_url(self, flow: Flow) -> str:
        def build(app: _App) -> str:
            built = app.create_authorization_url(
                self._redirect, state=flow.state, nonce=flow.nonce, code_verifier=flow.verifier
            )
            return str(built["url"])

        return await self._ask(build)

    async def identify(self, flow: Flow, code: str) -> Person:
        def exchange(app: _App) -> Person:
            methods = app.load_server_metadata().get("token_endpoint_auth_methods_supported")
            if app.client_secret and methods and "client_secret_basic" not in methods:
                app.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
            token = app.fetch_access_token(self._redirect, code=code, code_verifier=flow.verifier)
            audience: ClaimsOption = {"essential": True, "value": self._settings.oidc_client_id}
            claims = app.parse_id_token(token, flow.nonce, {"aud": audience})
            if not claims or not claims["sub"]:
                raise InvalidIDTokenError(description="It names nobody.")
            names = _names(claims)
            if not names and "userinfo_endpoint" in app.server_metadata:
                names = _names(app.userinfo(token={**token, "userinfo": claims}))
            return Person(f"{claims['iss']} {claims['sub']}", names)

        return await self._ask(exchange)

    async def _ask(self, question: Callable[[_App], T]) -> T:
        """In a thread, since Authlib's client blocks."""
        settings = self._settings
        if self._waiting >= _QUEUE:
            raise ProviderFailed(f"{_QUEUE} sign-ins are waiting for {settings.oidc_name}.")
        app = _App(
            FrameworkIntegration("provider"),
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret.get_secret_value() or None,
            server_metadata_url=f"{settings.oidc_issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid profile email",
                "code_challenge_method": "S256",
                "default_timeout": settings.oidc_seconds,
            },
        )
        self._waiting += 1
        try:
            async with asyncio.timeout(settings.oidc_seconds):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._threads, question, app)
        except Exception as error:  # A provider can answer anything at all.
            raise _refusal(error, settings.oidc_name) from None
        finally:
            self._waiting -= 1


def _names(claims: Mapping[str, object]) -> list[str]:
    """Of a mail address, only the part before the `@`: a name is public."""
    values = (claims.get(claim) for claim in _NAME_CLAIMS)
    return [value.partition("@")[0] for value in values if isinstance(value, str) and value]


def _refusal(error: Exception, name: str) -> CallError:
    """The log gets the cause. It never gets the token endpoint's words, which may quote a code."""
    cause = error.error if type(error) is OAuthError else error
    if cause == "invalid_grant":
        return Unauthorized("This sign-in has expired, or was finished already. Start again.")
    log.warning("The sign-in provider failed: %s: %.300s", type(error).__name__, cause)
    if isinstance(error, TimeoutError | requests.Timeout | requests.ConnectionError):
        return ProviderFailed(f"There is no answer from {name}. Try again later.")
    return ProviderFailed(f"The answer from {name} was not accepted; the server's log says why.")
