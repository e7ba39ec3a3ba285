"""Hexammon's WAMP API, in the realm `hexammon`."""

from aiohttp import web

from hexzones.service.host import Host
from hexzones_gateway.acting import Actors
from hexzones_gateway.hexammon.calls import Calls
from hexzones_gateway.hexammon.feeds import Feeds
from hexzones_gateway.hexammon.realm import Realm


async def mount(host: Host, app: web.Application, actors: Actors) -> None:
    realm = Realm(host, Calls(host, actors).answer)
    await Feeds(host, realm).watch()
    await realm.open()
