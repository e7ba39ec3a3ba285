from hexzones.service.host import Host
from hexzones_bots.pool import Pool
from hexzones_bots.seats import Seats
from hexzones_bots.settings import BotSettings


async def start(host: Host) -> None:
    settings = BotSettings()
    pool = Pool(settings.bot_processes, settings.bot_seconds)
    host.on_stop.append(pool.close)
    await Seats(host, pool).watch()
