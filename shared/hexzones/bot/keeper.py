"""A script that runs a command on Unix, and leaves nothing of it running.

Its arguments are a pipe's descriptor and the command. It kills all that the command started once
the command ends or the pipe closes, which the death of `hexzones` does too, by SIGKILL as well.
It exits as a shell would: with the command's status, or 128 plus its signal.
"""

import ctypes
import os
import select
import signal
import sys
from contextlib import suppress

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


def keep(lifeline: int, command: list[str]) -> int:
    os.set_inheritable(lifeline, False)
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)  # Orphans become our children, daemons among them.
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    if (child := os.fork()) == 0:
        _become(command)
    status = None
    while status is None and lifeline not in select.select([lifeline, signals], [], [])[0]:
        if set(os.read(signals, 4096)) != {signal.SIGCHLD}:
            break
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == child:
                    status = os.waitstatus_to_exitcode(ended[1])
    _sweep(child)
    status = -signal.SIGKILL if status is None else status
    return status if status >= 0 else 128 - status


def _become(command: list[str]) -> None:
    os.setpgid(0, 0)
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}.", file=sys.stderr, flush=True)
    os._exit(127)


def _sweep(group: int) -> None:
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                import psutil  # Late, since most bots end by themselves and leave no child.

                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        process.kill()
                os.wait()
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)  # Off Linux, only their group tells the orphans.


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


if __name__ == "__main__":
    os._exit(keep(int(sys.argv[1]), sys.argv[2:]))
