"""Counts the OpenSpiel games that pass the conformance suite. Run it with `make spiel`."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyspiel

_SECONDS = 120


def candidates() -> list[str]:
    """Those for two or more players whose chance is explicit."""
    types = pyspiel.GameType
    return [
        each.short_name
        for each in pyspiel.registered_games()
        if each.default_loadable
        and each.chance_mode != types.ChanceMode.SAMPLED_STOCHASTIC
        and each.dynamics != types.Dynamics.MEAN_FIELD
        and pyspiel.load_game(each.short_name).num_players() >= 2
    ]


def fault(name: str, games: int) -> str | None:
    command = [sys.executable, "-m", "hexzones", "check", f"spiel-{name}", f"--games={games}"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        return f"not done after {_SECONDS} s"
    return (done.stderr.strip().splitlines() or ["ended"])[-1] if done.returncode else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="By default, all.")
    parser.add_argument("--games", type=int, default=5, help="Random games of each.")
    parser.add_argument("--jobs", type=int, default=2)
    asked = parser.parse_args()
    names, passed = asked.names or candidates(), []
    with ThreadPoolExecutor(asked.jobs) as pool:
        faults = pool.map(lambda name: fault(name, asked.games), names)
        for name, found in zip(names, faults, strict=True):
            print(f"{name}: {(found or 'passes')[:200]}", flush=True)
            passed += [] if found else [name]
    print(f"{len(passed)} of {len(names)} pass: {' '.join(passed)}")


if __name__ == "__main__":
    main()
