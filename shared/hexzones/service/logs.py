"""One JSON object per line, so that nothing a user wrote can pass for a log line."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

_STANDARD = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime", "taskName"}
_URL_PASSWORD = re.compile(r"(?<=://)([^/@:\s]*):[^/\s]*@")


def without_password(text: str) -> str:
    """`text` with the password of any URL in it hidden."""
    return _URL_PASSWORD.sub(r"\1:***@", text)


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "pid": record.process,
            "message": without_password(record.getMessage()),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            line["traceback"] = without_password(self.formatException(record.exc_info))
        return json.dumps(line, default=str)


def log_to_stderr(service: str, level: str) -> None:
    """`level` is for our own code. Libraries' debug output may hold tickets, and stays off."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in ("hexzones", f"hexzones_{service}"):
        logging.getLogger(name).setLevel(level.upper())
