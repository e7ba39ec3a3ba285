"""The gateways' port, on which a connection sends its request in good time or is dropped."""

import asyncio
import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from hexzones.service.descriptors import CHECK_SECONDS, DescriptorWatch

REQUEST_SECONDS = 30
"""For a request's head, and again for its body. An answer may take as long as it needs."""

log = logging.getLogger(__name__)


async def listen(
    app: web.Application, host: str, port: int, seconds: float = REQUEST_SECONDS
) -> web.AppRunner:
    @web.middleware
    async def drop_half_sent(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.content.is_eof() or request.transport is None:
            return await handler(request)
        deadline = asyncio.get_running_loop().call_later(seconds, request.transport.abort)
        request.content.on_eof(deadline.cancel)
        try:
            return await handler(request)
        finally:
            deadline.cancel()  # aiohttp has a deadline of its own for a body that nobody reads.

    app.middlewares.insert(0, drop_half_sent)
    # No access log: some of these protocols put passwords in the query string.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, keepalive_timeout=seconds)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    return runner


async def watch_descriptors() -> None:
    watch = DescriptorWatch(log.warning)
    while True:
        watch.check()
        await asyncio.sleep(CHECK_SECONDS)
