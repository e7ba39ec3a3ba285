"""A process and all that it starts, on Windows: a job, which dies with our handle to it."""

import asyncio
import asyncio.windows_utils
import ctypes
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

import psutil

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

_CREATE_SUSPENDED = 0x4
_SET_QUOTA_AND_TERMINATE = 0x101
_KILL_ON_JOB_CLOSE, _DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("io", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


class _Pids(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("pids", c_size_t * 1024))


async def open_channel(
    answers: asyncio.Protocol, lent: ExitStack
) -> tuple[asyncio.WriteTransport, tuple[int, int]]:
    """Our end, and the other end's handles, which `lent` closes once they are inherited.

    These are two pipes: a socket is not reliably inherited, and a wait to read one pipe would
    hold up writing to it.
    """
    pipe, handle = asyncio.windows_utils.pipe, asyncio.windows_utils.PipeHandle
    they_read, we_write = map(handle, pipe(overlapped=(False, True), duplex=True))
    we_read, they_write = map(handle, pipe(overlapped=(True, False)))
    theirs = lent.enter_context(they_read).handle, lent.enter_context(they_write).handle
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: answers, we_read)
    requests, _ = await loop.connect_write_pipe(asyncio.Protocol, we_write)
    return requests, theirs


class Tree:
    transport: asyncio.SubprocessTransport
    input: Any
    """Only if it was started with `stdin=PIPE`."""

    def __init__(self) -> None:
        self._job = c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        given = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, *given))

    async def start(
        self,
        protocol: asyncio.SubprocessProtocol,
        command: Sequence[str],
        inherited: Sequence[int],
        **options: Any,
    ) -> None:
        if inherited:
            for handle in inherited:
                os.set_handle_inheritable(handle, True)
            handles = {"handle_list": list(inherited)}
            options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList=handles)
        # It joins the job before it can start anything. Ctrl-C does not reach a new group.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        self.transport, _ = await asyncio.get_running_loop().subprocess_exec(
            lambda: protocol, *command, creationflags=flags, **options
        )
        self.input, pid = self.transport.get_pipe_transport(0), self.transport.get_pid()
        process = c_void_p(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._job, process))
        except OSError:
            self.transport.close()
            raise
        finally:
            _kernel.CloseHandle(process)
        psutil.Process(pid).resume()

    async def all_read(self) -> None:
        """Waits until its standard input has been read to the end, or it is killed."""
        if not self.input.is_closing():
            pipe = c_void_p(self.input.get_extra_info("pipe").handle)
            await asyncio.to_thread(_kernel.FlushFileBuffers, pipe)

    def pids(self) -> set[int]:
        found = _Pids()
        if self._job:
            given = ctypes.byref(found), ctypes.sizeof(found)
            _kernel.QueryInformationJobObject(self._job, _PROCESS_ID_LIST, *given, None)
        return set(found.pids[: found.listed])

    def kill(self) -> None:
        if self._job:
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)
            self._job = c_void_p()


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
