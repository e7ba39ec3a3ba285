"""Whose request this is, when it may have come through a proxy."""

import hmac
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

VOUCHER = "X-Hexzones-Client"
"""The header in which the router tells the gateway whose request it relays."""


def client_address(
    peer: str, forwarded_for: str | None, trusted: Sequence[IPv4Network | IPv6Network]
) -> str:
    """The nearest hop that is no trusted proxy. An IPv6 client is its whole /64."""
    found = peer
    for hop in (peer, *reversed((forwarded_for or "").split(","))):
        try:
            address = ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        found = str(address if address.version == 4 else ip_network((address, 64), strict=False))
        if not any(address in network for network in trusted):
            break
    return found


def voucher(address: str, secret: str) -> str:
    return f"{address} {hmac.digest(secret.encode(), f'client {address}'.encode(), 'sha256').hex()}"


def vouched_address(header: str | None, secret: str) -> str | None:
    """None unless the header is a `voucher` made with this secret."""
    if header is None or not header.isascii():
        return None
    address = header.partition(" ")[0]
    return address if hmac.compare_digest(header, voucher(address, secret)) else None
