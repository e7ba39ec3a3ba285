"""One post to a push service. Its libraries load slowly, so this is imported when first needed.

pywebpush encrypts the message. Its own `send` would follow redirects and read an answer of any
size, so the request is made here.
"""

import json
import time
from typing import Literal

import aiohttp
from py_vapid import Vapid02
from pywebpush import WebPusher
from yarl import URL

from hexzones_dispatcher.push.documents import Content, StoredKey, Subscription
from hexzones_dispatcher.push.hosts import origin_of
from hexzones_dispatcher.push.store import digest

Outcome = Literal["sent", "gone", "busy", "refused", "unanswered"]
"""Only after `busy` is it certain that the message did not arrive, and worth another try."""

SECONDS = 10
_SIGNED_SECONDS = 12 * 3600


class Poster:
    def __init__(self, key: StoredKey, contact: str, seconds: float = SECONDS) -> None:
        self._vapid, self._contact = Vapid02.from_raw(key["private"].encode()), contact
        self._vapid.conf["no-strict"] = True  # It would refuse a contact with a port or a path.
        self._http = aiohttp.ClientSession(
            # The outbox limits each service. A shared limit would let one take it all.
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=seconds, connect=seconds / 2),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
        )

    async def post(self, to: Subscription, content: Content, seconds: int) -> tuple[Outcome, str]:
        """The outcome, and its cause for the log. The service keeps the message for `seconds`."""
        pusher = WebPusher({"endpoint": to["endpoint"], "keys": to["keys"]})
        body = pusher.encode(json.dumps(content, ensure_ascii=False).encode())["body"]
        expiry = int(time.time()) + _SIGNED_SECONDS
        claims = {"aud": origin_of(to["endpoint"]), "sub": self._contact, "exp": expiry}
        headers = self._vapid.sign(claims) | {
            "Content-Encoding": "aes128gcm",
            "TTL": str(seconds),
            "Urgency": "high",
            # A newer message about the same page replaces one that the service still holds.
            "Topic": digest(to["keys"]["auth"], content["path"]),
        }
        try:
            url = URL(to["endpoint"], encoded=True)
            async with self._http.post(
                url, data=body, headers=headers, allow_redirects=False
            ) as answer:
                return _outcome(answer.status), f"status {answer.status}"  # Its body is never read.
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            return "busy", type(error).__name__
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            return "unanswered", type(error).__name__

    async def close(self) -> None:
        await self._http.close()


def _outcome(status: int) -> Outcome:
    if status in (404, 410):
        return "gone"
    if status in (429, 500, 502, 503):
        return "busy"
    return "sent" if 200 <= status < 300 else "refused"
