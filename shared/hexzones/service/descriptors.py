"""Tells when a process is out of file descriptors.

Both Twisted and uvloop then close each new connection, and neither warns of it.
"""

import errno
import os
import resource
import time
from collections.abc import Callable

CHECK_SECONDS = 1
_QUIET_SECONDS = 60


class DescriptorWatch:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._quiet_until = 0.0

    def check(self) -> None:
        try:
            os.close(os.open(os.devnull, os.O_RDONLY))
        except OSError as error:
            if (
                error.errno in (errno.EMFILE, errno.ENFILE)
                and time.monotonic() >= self._quiet_until
            ):
                self._quiet_until = time.monotonic() + _QUIET_SECONDS
                limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
                self._warn(
                    f"{error.strerror}, so new connections are turned away. "
                    f"This process may open {limit}: raise that with `ulimit -n`."
                )
