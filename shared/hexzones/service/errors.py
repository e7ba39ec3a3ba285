from typing import Any

from pydantic import ValidationError


class StartError(Exception):
    """Why a process cannot start, as one sentence for its operator."""


def bad_setting(error: ValidationError, flags: dict[str, Any]) -> StartError:
    fault = error.errors()[0]
    name = str(fault["loc"][0])
    where = f"--{name.replace('_', '-')}" if name in flags else f"HEXZONES_{name.upper()}"
    return StartError(f"Bad {where}: {fault['msg'].removeprefix('Value error, ')}.")
