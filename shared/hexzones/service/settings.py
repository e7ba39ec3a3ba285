"""Every setting of the core. Each is also a `HEXZONES_*` variable."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from hexzones.protocol.messages.sign_in import RegistrationMode

SERVICES = ("auth", "dispatcher", "worker", "league", "bots", "gateway")
SHORTEST_SECRET = 16

_ORIGIN = re.compile(r"\*|https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:([0-9]{1,5}|\*))?")
_ISSUER = re.compile(r"(https://[^/?#\s]+|http://(localhost|127\.0\.0\.1)(:[0-9]+)?)(/[^?#\s]*)?")


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


def _networks(value: Any) -> Any:
    return [ip_network(part, strict=False) for part in _split(value)]


def _origins(value: Any) -> Any:
    """They go into a header, where a space or a semicolon would start something else."""
    origins = [part.lower().removesuffix("/") for part in _split(value)]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise ValueError(
                f"{origin!r} is not a site such as https://example.org, in ASCII and with no path; "
                "put commas between sites"
            )
    return origins


def _issuer(value: Any) -> Any:
    """Its keys are trusted, and it is sent the client's secret."""
    if value is not None and not _ISSUER.fullmatch(value):
        raise ValueError("it must be an https:// address, or an http:// one on localhost")
    return value and value.removesuffix("/")


Port = Annotated[int, Field(ge=1, le=65535)]
Seconds = Annotated[float, Field(gt=0)]
Replicas = Annotated[int, Field(ge=1, le=64)]
Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
Ports = Annotated[tuple[Port, ...], NoDecode, BeforeValidator(_split)]
Networks = Annotated[tuple[IPv4Network | IPv6Network, ...], NoDecode, BeforeValidator(_networks)]
Origins = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_origins)]


class FromEnvironment(BaseSettings):
    """Base of the settings that one service keeps to itself, too."""

    model_config = SettingsConfigDict(env_prefix="HEXZONES_", env_ignore_empty=True, frozen=True)


class Settings(FromEnvironment):
    host: str = "127.0.0.1"
    port: Port = 8080
    gateway_port: Port = 3000
    public_url: str | None = None
    data: Path = Path(".data")
    mongo: str | None = None
    mongod: Path | None = None
    workers: Replicas = 2
    replicas: Replicas = 1
    services: Names = SERVICES
    routers: Replicas = 1
    router_ports: Ports = ()
    small: bool = False
    apart: Names = ()
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    secret: SecretStr = SecretStr("")
    internal_host: str = "127.0.0.1"
    internal_port: Port = 8081
    router_url: str = "ws://127.0.0.1:8081"
    router_tuning: bool = True
    trusted_proxies: Networks = ()
    metrics_token: SecretStr = SecretStr("")
    health_file: Path | None = None

    rate_limits: bool = True
    registration: RegistrationMode = "open"
    guests: bool = Field(default_factory=lambda given: given.get("registration") == "open")
    anonymous_watching: bool | None = None
    embed_origins: Origins = ()
    min_password: Annotated[int, Field(ge=1, le=256)] = 8
    token_days: Seconds = 30

    oidc_issuer: Annotated[str | None, BeforeValidator(_issuer)] = None
    oidc_client_id: str = ""
    oidc_client_secret: SecretStr = SecretStr("")
    oidc_name: str = "single sign-on"
    oidc_registration: RegistrationMode = Field(
        default_factory=lambda given: given.get("registration", "closed")
    )
    oidc_seconds: Seconds = 10

    database_seconds: Seconds = 3
    grace_seconds: Seconds = 5
    first_move_seconds: Seconds = 120
    claim_seconds: Seconds = 300
    room_idle_seconds: Seconds = 3600
    invitation_seconds: Seconds = 14 * 24 * 3600
    game_idle_seconds: Seconds = 7 * 24 * 3600
    sweep_seconds: Seconds = 30

    @property
    def routers_share_port(self) -> bool:
        return self.routers > 1 and not self.router_ports

    @property
    def anyone_may_watch(self) -> bool:
        """A server that takes no guests is closed to onlookers too, unless it says otherwise."""
        return self.guests if self.anonymous_watching is None else self.anonymous_watching
