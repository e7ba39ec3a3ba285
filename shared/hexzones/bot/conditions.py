"""How a bot's processes are run."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hexzones.bot.process import Log, Process


def echo(text: str, is_error: bool) -> None:
    print(text, end="", file=sys.stderr if is_error else sys.stdout, flush=True)


@dataclass(frozen=True, slots=True)
class Conditions:
    wrapper: Sequence[str] = ()
    """Words to put before each command, such as a sandbox's. It must pass on open descriptors."""
    build_wrapper: Sequence[str] | None = None
    """For the build, if that needs another."""
    build_folder: Path | None = None
    """By default one in the user's cache."""
    log: Log = echo
    environment: Mapping[str, str] | None = None
    """In place of this process's variables."""
    keyboard: bool = True
    """Whether a Python function's `input()` reads our standard input."""
    build_seconds: float = 300
    start_seconds: float | None = None
    """By default a Python file may load for as long as it likes, and other bots get 10."""
    on_start: Callable[[Process, bool], object] = lambda process, is_build: None
