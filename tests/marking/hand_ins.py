"""Submissions for tests. A bot that runs away stops by itself, and is run only in a sandbox."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest

import hexzones.bot

STARTERS = Path(hexzones.bot.__file__).with_name("starters")


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def shell_bot(on_go=":", at_start=":"):
    """It plays its last legal move."""
    return f"""{at_start}
while read -r word rest; do
    case $word in legal) last=$rest;; go) {on_go}; echo "move $last";; esac
done
"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
