"""One JSON object per line, so that nothing a user wrote can pass for a log line."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path

SERVICE = ContextVar("service", default="")
"""The service whose code is running. Tasks and connections inherit it from where they began."""
PROGRESS = "progress"
"""The field that marks a report on an index build or a migration. `serve` waits on these."""

_STANDARD = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime", "taskName"}
_URL_PASSWORD = re.compile(r"(?<=://)([^/@:\s]*):[^/\s]*@")


def without_password(text: str) -> str:
    """`text` with the password of any URL in it hidden."""
    return _URL_PASSWORD.sub(r"\1:***@", text)


def label(services: Iterable[str]) -> str:
    """The name of a process, in logs and metrics."""
    return "+".join(services)


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": SERVICE.get() or self._service,
            "pid": record.process,
            "message": without_password(record.getMessage()),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            line["traceback"] = without_password(self.formatException(record.exc_info))
        return json.dumps(line, default=str)


def log_to_stderr(service: str, level: str) -> None:
    log_services([service], level, {})


def log_services(services: Sequence[str], level: str, files: Mapping[str, Path]) -> None:
    """A service's lines go to its file if it has one, and all others to standard error.

    `level` is for our own code. Libraries' debug output may hold tickets, and stays off.
    """
    rest = logging.StreamHandler(sys.stderr)
    rest.addFilter(lambda _: SERVICE.get() not in files)
    handlers = [rest, *(_file_of(*entry) for entry in files.items())]
    for handler in handlers:
        handler.setFormatter(JsonFormatter(label(services)))
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.captureWarnings(True)
    for name in ("hexzones", *(f"hexzones_{service}" for service in services)):
        logging.getLogger(name).setLevel(level.upper())


def _file_of(service: str, path: Path) -> logging.Handler:
    handler = logging.FileHandler(path, encoding="utf-8")
    handler.addFilter(lambda _: SERVICE.get() == service)
    return handler
