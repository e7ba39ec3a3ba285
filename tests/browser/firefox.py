"""`make firefox`: how soon Firefox is back after an outage. It takes minutes, so CI leaves it out.

Firefox holds back a WebSocket to an address where others have just failed, for up to a minute.
"""

import asyncio
import json
import shutil
import socket
import time

import pytest

from tests.rig.players import eventually
from tests.rig.reverse_proxy import ReverseProxy

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture
def profile(tmp_path):
    """All but loopback goes to a proxy that never listens, so that Firefox calls nobody."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        preferences = {
            "proxy.type": 1,
            "proxy.socks": "127.0.0.1",
            "proxy.socks_port": deaf.getsockname()[1],
            "proxy.socks_remote_dns": True,
            "proxy.allow_bypass": False,
            "proxy.failover_direct": False,
            "captive-portal-service.enabled": False,
            "connectivity-service.enabled": False,
            "trr.mode": 5,
        }
        lines = [f'user_pref("network.{k}", {json.dumps(v)});\n' for k, v in preferences.items()]
        (tmp_path / "user.js").write_text("".join(lines))
        yield tmp_path


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed (Debian: firefox-esr).")
@pytest.mark.parametrize("outage", [30, 90])
async def test_firefox_dials_within_seconds_of_the_servers_return(server, profile, outage):
    async with ReverseProxy(server) as proxy:
        firefox = await asyncio.create_subprocess_exec(
            *(FIREFOX, "--headless", "--no-remote", "--profile", profile, proxy.url),
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            await eventually(lambda: "/ws" in proxy.asked, 120)  # A cold start is slow.
            proxy.lose_server()
            await asyncio.sleep(outage)
            dials = proxy.asked.count("/ws") - 1
            proxy.answer, proxy.asked, returned = None, [], time.monotonic()
            await eventually(lambda: "/ws" in proxy.asked)
            late = time.monotonic() - returned
        finally:
            firefox.terminate()
            await firefox.wait()
    print(f"\nAn outage of {outage} s: {dials} dials in vain, and the next {late:.1f} s after it.")
    assert late < 5
