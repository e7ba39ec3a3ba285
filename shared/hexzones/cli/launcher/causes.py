"""Why a process ended, from its exit status, its log and the disk."""

import json
import shutil
import signal
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from hexzones.service.logs import without_password

_TAIL_BYTES = 2**18
"""mongod follows its fatal error with a long backtrace."""
_FULL_BYTES = 2**20
_LONGEST_CAUSE = 300
_SIGNALS = {
    signal.SIGKILL: "it was killed, by hand or for lack of memory",
    signal.SIGTERM: "it was told to stop",
    signal.SIGILL: "this processor lacks an instruction that it uses; MongoDB needs AVX on x86-64",
    signal.SIGXFSZ: "a file outgrew the limit that `ulimit -f` sets",
}


def ending(code: int) -> str:
    return f"signal {-code}" if code < 0 else f"status {code}"


def cause_of_exit(code: int, log: Path, since: int) -> str:
    """`since` is the log's size when the process started: what lies before is another's."""
    if code < 0 and -code in _SIGNALS:
        return _SIGNALS[signal.Signals(-code)]
    if code == 0:
        return _SIGNALS[signal.SIGTERM]
    lines = lines_since(log, since)
    if lines and lines[-1].startswith("hexzones: "):
        return lines[-1].removeprefix("hexzones: ").rstrip(".")
    if is_disk_full(log.parent) or any("No space left on device" in line for line in lines):
        return f"the disk that holds {log.parent.parent} is full"
    said = next(_complaints(lines), "it logged no reason")
    return without_password(said)[:_LONGEST_CAUSE].rstrip(".")


def is_disk_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _FULL_BYTES
    return False


def lines_since(log: Path, since: int) -> list[str]:
    """The last of the lines that were added after the log had `since` bytes."""
    with suppress(OSError), log.open("rb") as file:
        size = log.stat().st_size
        file.seek(max(since if since <= size else 0, size - _TAIL_BYTES))
        return [line for line in file.read().decode(errors="replace").splitlines() if line.strip()]
    return []


def entry(line: str) -> dict[str, Any]:
    """The fields of a line in JSON, which mongod and the services write. Other lines have none."""
    with suppress(ValueError):
        if isinstance(fields := json.loads(line), dict):
            return fields
    return {}


def _complaints(lines: list[str]) -> Iterator[str]:
    """The likeliest cause first: mongod's first error, else the last that anything else said."""
    entries = [entry(line) for line in lines]
    for fields in entries:
        if fields.get("s") in ("E", "F"):
            details = fields.get("attr", {})
            detail = next((details[k] for k in ("error", "message", "reason") if details.get(k)), 0)
            yield f"{fields.get('msg')}: {detail}" if detail else str(fields.get("msg"))
    for line, fields in zip(reversed(lines), reversed(entries), strict=True):
        if not fields and not line.startswith("try '"):  # mongod's pointer to its --help
            yield line.strip()
        elif fields.get("level") in ("error", "critical"):
            told = str(fields.get("traceback") or fields.get("message"))
            yield told.strip().rpartition("\n")[2]
