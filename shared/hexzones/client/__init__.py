"""The Python client: it reconnects, subscribes again and repeats calls safely."""

from hexzones.client.client import Client
from hexzones.client.follower import Follower
from hexzones.client.link import Link, Subscription

__all__ = ["Client", "Follower", "Link", "Subscription"]
