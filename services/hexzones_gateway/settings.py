"""The settings that the protocols share."""

from typing import Annotated

from pydantic import DirectoryPath, Field

from hexzones.protocol import limits
from hexzones.service.settings import FromEnvironment


class SiteSettings(FromEnvironment):
    gateway_url: str | None = None
    gateway_files: DirectoryPath | None = None
    polling_seconds: Annotated[float, Field(gt=0, le=limits.LEASE_SECONDS)] = 600
