"""Whose request this is, when it may have come through a proxy."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network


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
