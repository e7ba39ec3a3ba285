"""What a run found, and whether that keeps the promises."""

from dataclasses import dataclass, field
from signal import SIGKILL, SIGSTOP
from statistics import median
from typing import NamedTuple

from bench.chaos.audit import Verdict
from bench.chaos.faults import Fault, Layout

RECOVERY_TARGETS = {Fault("worker", SIGKILL): 2, Fault("worker", SIGSTOP): 15}
CLUSTER_TARGETS = {
    **RECOVERY_TARGETS,
    Fault("router", SIGKILL): 2,
    Fault("router", SIGSTOP): 15,
    **{Fault(f"{whose}'s link", "cut"): 15 for whose in ("worker", "service")},
    **{Fault(f"{whose}'s link", "silenced"): 15 for whose in ("worker", "service")},
}
OVERCHARGE_SECONDS = 3
"""A heartbeat that comes within 1.8 s still counts, and a client takes up to 1 s to reconnect."""


class Strike(NamedTuple):
    fault: Fault
    in_flight: int
    """Moves that had been sent and not answered."""
    recovery_seconds: float
    overcharge_seconds: float


@dataclass
class Report:
    layout: Layout
    strikes: list[Strike] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    leagues: dict[str, bool] = field(default_factory=dict)
    """Whether each finished with the right table."""
    survivors: list[str] = field(default_factory=list)
    """The format of each league that did so across a SIGKILL of the league service."""
    overcharges: list[float] = field(default_factory=list)
    stalled_at: Fault | None = None

    def recoveries(self, fault: Fault) -> list[float]:
        return [strike.recovery_seconds for strike in self.strikes if strike.fault == fault]

    def damage(self) -> list[str]:
        found = [f"The run stalled at a {self.stalled_at}."] if self.stalled_at else []
        for game, verdict in self.verdicts.items():
            found += [f"Game {game} lost {move}." for move in verdict.lost]
            found += [f"Game {game} doubled {move}." for move in verdict.doubled]
            found += [f"Game {game} is stuck."] * verdict.stuck
            found += [f"Game {game} showed a player another's view."] * bool(verdict.leaks)
        wrong = [league for league, is_right in self.leagues.items() if not is_right]
        return found + [f"League {league} is stuck, or its table is wrong." for league in wrong]

    def missed_targets(self) -> list[str]:
        is_cluster = self.layout == Layout.CLUSTER
        missed = [
            f"Recovery from a {fault} took {seconds:.2f} s, over {target} s."
            for fault, target in (CLUSTER_TARGETS if is_cluster else RECOVERY_TARGETS).items()
            for seconds in self.recoveries(fault)
            if seconds > target
        ]
        if (worst := max(self.overcharges, default=0)) > OVERCHARGE_SECONDS:
            missed.append(f"A clock lost {worst:.2f} s to a fault, over {OVERCHARGE_SECONDS} s.")
        return missed

    def __str__(self) -> str:
        verdicts = self.verdicts.values()
        figures = {
            "faults injected": len(self.strikes),
            "moves in flight at a fault": sum(strike.in_flight for strike in self.strikes),
            "games": len(verdicts),
            "moves stored": sum(verdict.stored for verdict in verdicts),
            "moves lost": sum(len(verdict.lost) for verdict in verdicts),
            "moves doubled": sum(len(verdict.doubled) for verdict in verdicts),
            "games stuck": sum(verdict.stuck for verdict in verdicts),
            "views sent to the wrong seat": sum(verdict.leaks for verdict in verdicts),
            "leagues": len(self.leagues),
            "leagues stuck or miscounted": list(self.leagues.values()).count(False),
            **{f"{f} across a kill": self.survivors.count(f) for f in sorted({*self.survivors})},
            "timed moves": len(self.overcharges),
            "most charged beyond thinking, s": f"{max(self.overcharges, default=0):.2f}",
        }
        lines = [f"{name:<32}{value:>8}" for name, value in figures.items()]
        lines += ["", f"{'recovery, s':<26}{'faults':>8}{'median':>8}{'worst':>8}{'charged':>9}"]
        for fault in sorted({strike.fault for strike in self.strikes}, key=str):
            seconds = self.recoveries(fault)
            charged = max(s.overcharge_seconds for s in self.strikes if s.fault == fault)
            times = f"{median(seconds):>8.2f}{max(seconds):>8.2f}{charged:>9.2f}"
            lines.append(f"{fault!s:<26}{len(seconds):>8}{times}")
        return "\n".join(lines)
