"""The server's key pair. Browsers tie a subscription to it, so it is made once and stored."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from hexzones.protocol.errors import Invalid
from hexzones.service.formats import FORMAT
from hexzones_dispatcher.push.documents import Keys, StoredKey
from hexzones_dispatcher.push.store import KEY_ID, Store

_AUTH_BYTES = 16
_POINT_BYTES = 65


class ServerKey:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._key: StoredKey | None = None

    async def get(self) -> StoredKey:
        self._key = self._key or await self._store.key()
        while self._key is None:
            await self._store.add_key(new_key())
            self._key = await self._store.key()
        return self._key


def new_key() -> StoredKey:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    private = key.private_numbers().private_value.to_bytes(32)
    return {"_id": KEY_ID, "v": FORMAT, "private": _encoded(private), "public": _encoded(public)}


def checked_keys(p256dh: str, auth: str) -> Keys:
    """A browser's keys, once it is certain that a message can be encrypted for them."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (urlsafe_b64decode(text + "==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
        raise Invalid(
            "Bad 'keys': p256dh must be an uncompressed P-256 point and auth 16 bytes, "
            "both in base64url.",
            field="keys",
        )
    return {"p256dh": _encoded(point), "auth": _encoded(secret)}


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
