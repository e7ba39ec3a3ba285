"""Runs Crossbar's controller, which also writes the router's log, with the services' log format."""

import logging
import sys
from collections.abc import Mapping
from typing import Any

import crossbar
from crossbar import _logging
from twisted.logger import formatEvent

from hexzones.service.logs import JsonFormatter

_LEVELS = {"info": "INFO", "warn": "WARNING", "error": "ERROR", "critical": "CRITICAL"}
_FORMATTER = JsonFormatter("router")


def _write(event: Mapping[str, Any]) -> None:
    """Only an event's text is kept: its other fields can hold whole messages, tickets included."""
    level = _LEVELS.get(event["log_level"].name)
    text, failure = formatEvent(dict(event)).strip(), event.get("log_failure")
    if level and (text or failure):
        fields = {"levelname": level, "msg": text}
        if failure is not None:
            fields["traceback"] = failure.getTraceback()
        print(_FORMATTER.format(logging.makeLogRecord(fields)), file=sys.__stderr__, flush=True)


if __name__ == "__main__":
    _logging.make_stdout_observer = lambda **_: lambda event: None
    _logging.make_stderr_observer = lambda **_: _write
    sys.exit(crossbar.run())
