"""The league coordinator's protocol: Socket.IO at `/socket.io/`, on Engine.IO 3 and 4."""

from aiohttp import web

from hexzones.protocol.errors import RateLimited
from hexzones.service.addresses import VOUCHER, vouched_address
from hexzones.service.host import Host
from hexzones.service.rates import Rate
from hexzones.service.settings import FromEnvironment, Seconds
from hexzones_gateway.acting import Actors
from hexzones_gateway.coordinator.engine3 import Engine3
from hexzones_gateway.coordinator.engine4 import Engine4
from hexzones_gateway.coordinator.reception import Reception
from hexzones_gateway.coordinator.transport import allow_any_origin, refusal
from hexzones_gateway.coordinator.visitor import Visitor

NEW_CONNECTIONS = Rate("new connections from one address", 1000, 1200)


class CoordinatorSettings(FromEnvironment):
    coordinator_ping_timeout: Seconds = 60
    """Long, because most bots answer no ping while they think."""


async def mount(host: Host, app: web.Application, actors: Actors) -> None:
    reception, timeout = Reception(host, actors), CoordinatorSettings().coordinator_ping_timeout
    old = Engine3(lambda connection: Visitor(reception, connection), timeout)
    new = Engine4(lambda connection: Visitor(reception, connection), timeout)
    engines: dict[str, Engine3 | Engine4] = {"3": old, "4": new}
    secret = host.settings.secret.get_secret_value()

    async def handle(request: web.Request) -> web.StreamResponse:
        address = vouched_address(request.headers.get(VOUCHER), secret) or actors.address(request)
        engine = engines.get(request.query.get("EIO", ""))
        if request.method == "OPTIONS":
            return allow_any_origin(request, web.Response(status=204))
        if engine is None:
            return refusal(request, 5, "Unsupported protocol version: EIO must be 3 or 4.")
        if "sid" not in request.query:
            try:
                host.limiter.spend(NEW_CONNECTIONS, address)
            except RateLimited as error:
                return refusal(request, 4, str(error), status=429)
        return await engine.handle(request, address)

    async def stop(_: web.Application) -> None:
        reception.is_closing = True
        await old.stop()
        await new.stop()

    for path in ("/socket.io/", "/socket.io"):
        for method in ("GET", "POST", "OPTIONS"):
            app.router.add_route(method, path, handle)
    app.on_shutdown.append(stop)
