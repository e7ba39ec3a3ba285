import os
from typing import Annotated

from pydantic import Field

from hexzones.service.settings import FromEnvironment, Seconds


class BotSettings(FromEnvironment):
    bot_processes: Annotated[int, Field(ge=1, le=256)] = min(4, max(2, (os.cpu_count() or 2) // 2))
    bot_seconds: Seconds = 0.8
    chess_engine: str | None = None
    """A command, or `off`. By default Stockfish, if it is installed."""
    go_engine: str | None = None
    """Likewise, with GNU Go."""
