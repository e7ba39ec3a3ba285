"""The layouts that a run can have, and which faults it injects into each. Pure."""

import random
from collections.abc import Mapping
from enum import StrEnum
from signal import SIGKILL, SIGSTOP, SIGTERM, Signals
from typing import Literal, NamedTuple


class Layout(StrEnum):
    DEFAULT = "default"
    CLUSTER = "cluster"
    REPLICA_SET = "replica-set"
    SHARDED = "sharded"


class Fault(NamedTuple):
    target: str
    harm: Signals | Literal["cut", "silenced", "full", "rollback"]

    def __str__(self) -> str:
        return f"{self.target} {getattr(self.harm, 'name', self.harm)}"


_SERVED = {"router": 1, "worker": 2, "services": 1}
PROCESSES: Mapping[Layout, Mapping[str, int]] = {
    Layout.DEFAULT: {**_SERVED, "mongod": 1},
    Layout.REPLICA_SET: {**_SERVED, "mongod": 3},
    Layout.SHARDED: {**_SERVED, "mongos": 1, "catalogue": 1, "shard": 1},
    Layout.CLUSTER: {
        **dict.fromkeys(("router", "worker", "auth", "dispatcher", "league", "bots"), 2),
        "gateway": 1,
        "balancer": 1,
        "mongod": 3,
    },
}
"""How many there are of each. `services` is the process that all but the workers share."""

ROLLBACK = Fault("primary", "rollback")
FULL_DISK = Fault("disk", "full")
SPLIT = Fault("both workers' links", "cut")
"""Each worker loses another router, so that neither sees the other."""

SHARES: Mapping[Layout, Mapping[Fault, int]] = {
    Layout.DEFAULT: {
        Fault("worker", SIGKILL): 27,
        Fault("router", SIGKILL): 12,
        Fault("mongod", SIGKILL): 18,
        Fault("services", SIGKILL): 15,
        FULL_DISK: 4,
        Fault("worker", SIGTERM): 9,
        Fault("worker", SIGSTOP): 4,
        Fault("mongod", SIGSTOP): 2,
        Fault("router", SIGSTOP): 2,
        Fault("services", SIGSTOP): 2,
        Fault("mongod", SIGTERM): 1,
        Fault("router", SIGTERM): 2,
        Fault("services", SIGTERM): 2,
    },
    Layout.CLUSTER: {
        Fault("router", SIGKILL): 30,
        Fault("worker's link", "cut"): 56,
        Fault("worker", SIGKILL): 20,
        Fault("service's link", "cut"): 48,
        SPLIT: 5,
        FULL_DISK: 3,
        Fault("primary", SIGKILL): 3,
        Fault("league", SIGKILL): 5,
        Fault("dispatcher", SIGKILL): 6,
        Fault("auth", SIGKILL): 4,
        Fault("router", SIGTERM): 4,
        Fault("worker", SIGTERM): 6,
        Fault("worker's link", "silenced"): 3,
        Fault("service's link", "silenced"): 1,
        Fault("router", SIGSTOP): 2,
        Fault("worker", SIGSTOP): 1,
        Fault("dispatcher", SIGSTOP): 1,
        Fault("primary", SIGSTOP): 1,
        ROLLBACK: 1,
    },
    Layout.REPLICA_SET: {
        Fault("primary", SIGKILL): 30,
        Fault("primary", SIGSTOP): 15,
        ROLLBACK: 15,
        Fault("worker", SIGKILL): 30,
        Fault("services", SIGKILL): 10,
    },
    Layout.SHARDED: {
        Fault("shard", SIGKILL): 20,
        Fault("catalogue", SIGKILL): 15,
        Fault("mongos", SIGKILL): 15,
        Fault("worker", SIGKILL): 30,
        Fault("services", SIGKILL): 10,
        Fault("shard", SIGSTOP): 10,
    },
}
"""How often each comes, beside the others of its layout. Those that take long are rare."""


def rolling_restart(layout: Layout) -> list[Fault]:
    return [Fault(name, SIGTERM) for name, count in PROCESSES[layout].items() for _ in range(count)]


def schedule(shares: Mapping[Fault, int], count: int, rng: random.Random) -> list[Fault]:
    """Each kind once, in the order given, and then in proportion; shuffled."""
    turns = [(n / share, fault) for fault, share in shares.items() for n in range(count)]
    faults = [fault for _, fault in sorted(turns, key=lambda turn: turn[0])[:count]]
    rng.shuffle(faults)
    return faults
