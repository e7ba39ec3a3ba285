"""Installs conda-forge's MongoDB in the folder given. If that fails, it prints why.

It is a program of its own because rattler's threads can panic while Python shuts down.
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve

_PACKAGE = "mongodb 8.0.*"
_CHANNEL = "conda-forge"


async def _download(prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    records = await solve(
        [os.environ.get("HEXZONES_CONDA_CHANNEL") or _CHANNEL],
        [_PACKAGE],
        gateway=Gateway(cache_dir=prefix.parent / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    packages = prefix.parent / "packages"
    await install(records, prefix, cache_dir=packages, show_progress=sys.stderr.isatty())


async def _main(prefix: Path) -> None:
    try:
        await _download(prefix)
    except Exception as error:
        print(str(error).strip() or type(error).__name__, flush=True)
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    asyncio.run(_main(Path(sys.argv[1])))
