"""A script that outlives the launcher just long enough to kill what it left running.

It reads lines `+PID` and `-PID` for process groups. Its input ends when the launcher does, by
SIGKILL too. Its argument is a scratch folder to remove.

`serve` runs `reaper.sh` instead, to save an interpreter's memory. Earlier releases had this script,
and it stays for the programs that run it.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    groups: set[int] = set()
    for line in sys.stdin:
        (groups.add if line[0] == "+" else groups.discard)(int(line[1:]))
    for group in groups:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
