"""A push service on loopback, with the browsers behind it. It shares no code with the sender."""

import asyncio
import json
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.rig.players import Inbox


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Browser(Inbox):
    """One subscription. Its events are the messages, each with its headers and its signer's key."""

    def __init__(self, endpoint):
        super().__init__()
        self.endpoint, self.posts, self.answers = endpoint, 0, []
        """`answers` are statuses or handlers for the next posts, which then deliver nothing."""
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._key.public_key()
        self._point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}

    def decrypt(self, body):
        """As RFC 8291 says."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        info = b"WebPush: info\0" + self._point + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")[:-1])


class PushService:
    def __init__(self, port=0):
        self._port = port

    async def __aenter__(self):
        self._browsers, self._closing = {}, asyncio.Event()
        app = web.Application()
        app.router.add_route("*", "/{name}", self._take)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self._closing.set()
        await self._runner.cleanup()

    def browser(self):
        name = secrets.token_hex(8)
        self._browsers[name] = Browser(f"{self.origin}/{name}")
        return self._browsers[name]

    async def never_answer(self, request):
        await self._closing.wait()
        return web.Response(status=400)

    async def _take(self, request):
        browser = self._browsers[request.match_info["name"]]
        browser.posts += 1
        if browser.answers:
            answer = browser.answers.pop(0)
            return await answer(request) if callable(answer) else web.Response(status=answer)
        assert request.headers["Content-Encoding"] == "aes128gcm"
        key = self._signer(request.headers["Authorization"])
        browser(browser.decrypt(await request.read()) | {"key": key, "headers": request.headers})
        return web.Response(status=201)

    def _signer(self, authorization):
        """The key that signed this header, as RFC 8292 says."""
        fields = dict(
            part.split("=", 1) for part in authorization.removeprefix("vapid ").split(",")
        )
        signed, _, signature = fields["t"].rpartition(".")
        r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        key = _public_key(decoded(fields["k"]))
        key.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.origin
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        return fields["k"]
