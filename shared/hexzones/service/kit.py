"""The Python kit: a wheel of those parts of this installation that a bot's author needs.

It is made from the files that the server runs on, so it is never stale and needs no build step.
"""

import base64
import hashlib
import io
import re
import zipfile
from importlib.metadata import Distribution, distribution
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parents[1]

# `__init__.py` is left out. That makes the kit a namespace package, which gives way to a server
# that runs from a checkout in the same environment.
_PARTS = (
    *("ai", "bot", "client", "games", "marking", "protocol", "records", "__main__.py", "py.typed"),
    *("cli/__init__.py", "cli/main.py", "cli/options.py", "cli/bot*", "cli/league", "cli/replay*"),
    *("cli/check.py", "service/__init__.py", "service/errors.py"),
)
_DEPENDENCIES = {
    "beautifulsoup4",
    "msgpack",
    "picows",
    "psutil",
    "pydantic",
    "rich",
    "sgfmill",
    "typer",
    "typing-extensions",
}
"""Each has wheels for Windows, macOS and Linux. Their versions are those in pyproject.toml."""

_TAG = "py3-none-any"


class Wheel(NamedTuple):
    name: str
    content: bytes


def build_wheel() -> Wheel:
    """The version ends in a digest of the content, so pip replaces a kit that differs."""
    server = distribution("hexzones")
    sources = _sources()
    about = {
        "METADATA": _metadata(server),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: hexzones\nRoot-Is-Purelib: true\nTag: {_TAG}\n",
        "entry_points.txt": server.read_text("entry_points.txt") or "",
        "licenses/LICENSE": server.read_text("licenses/LICENSE") or "",
    }
    # The letter keeps installers from reading the digest as a number and dropping its zeros.
    version = f"{server.version}+k{hashlib.sha256(repr((sources, about)).encode()).hexdigest()[:7]}"
    about["METADATA"] += f"Version: {version}\n"
    folder = f"hexzones_kit-{version}.dist-info"
    files = sources | {f"{folder}/{name}": text.encode() for name, text in about.items()}
    files[f"{folder}/RECORD"] = f"{_record(files)}{folder}/RECORD,,\n".encode()
    return Wheel(f"hexzones_kit-{version}-{_TAG}.whl", _zipped(files))


def _sources() -> dict[str, bytes]:
    parts = [path for pattern in _PARTS for path in _PACKAGE.glob(pattern)]
    paths = [path for part in parts for path in (part, *part.rglob("*")) if path.is_file()]
    names = {path.relative_to(_PACKAGE.parent).as_posix(): path for path in paths}
    wanted = sorted(name for name in names if not re.search(r"/(\.|__pycache__/)", name))
    return {name: names[name].read_bytes() for name in wanted}


def _metadata(server: Distribution) -> str:
    needed = [
        line for line in server.requires or () if re.split(r"[^\w-]", line)[0] in _DEPENDENCIES
    ]
    lines = (
        "Metadata-Version: 2.4",
        "Name: hexzones-kit",
        "Summary: Write and run bots for a Hexzones server",
        *(f"{key}: {server.metadata[key]}" for key in ("License-Expression", "Requires-Python")),
        "License-File: LICENSE",
        *(f"Requires-Dist: {line}" for line in needed),
    )
    return "".join(f"{line}\n" for line in lines)


def _record(files: dict[str, bytes]) -> str:
    def digest(content: bytes) -> str:
        return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")

    return "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())


def _zipped(files: dict[str, bytes]) -> bytes:
    """The same bytes for the same files: every entry has the format's earliest date."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
