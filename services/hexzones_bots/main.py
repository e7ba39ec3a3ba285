import os
from typing import Annotated

from pydantic import Field

from hexzones.service.host import Host
from hexzones.service.settings import FromEnvironment, Seconds
from hexzones_bots.pool import Pool
from hexzones_bots.seats import Seats


class BotSettings(FromEnvironment):
    bot_processes: Annotated[int, Field(ge=1, le=256)] = min(4, max(2, (os.cpu_count() or 2) // 2))
    bot_seconds: Seconds = 0.8


async def start(host: Host) -> None:
    settings = BotSettings()
    pool = Pool(settings.bot_processes, settings.bot_seconds)
    host.on_stop.append(pool.close)
    await Seats(host, pool).watch()
