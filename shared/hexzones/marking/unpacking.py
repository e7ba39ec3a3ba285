"""Copies a submission into a folder of its own, within limits, and opens its zips."""

import errno
import hashlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from hexzones.bot import sources
from hexzones.records.replayed import printable


class Size(NamedTuple):
    megabytes: int
    files: int


SUBMISSION = Size(50, sources.MOST_FILES)
DOWNLOAD = Size(4000, 200_000)

_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini", re.I | re.S)
_ZIPS_IN_ZIPS = 3
_DEEPEST = 100
_OUR_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


class Refused(Exception):
    """The text names the file, and says why."""


def entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _LITTER.fullmatch(path.name))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(parts: Mapping[str, Path], folder: Path) -> None:
    """Its zips are opened for as long as no bot is in sight. Or `Refused`."""
    writer = _Writer(SUBMISSION)
    try:
        _make_folder(folder)
        for name, path in parts.items():
            writer.copy(path.resolve(), folder / name, path.name)
        for _ in range(_ZIPS_IN_ZIPS):
            files = list(sources.files_in(folder))
            if any(sources.language_of(file) and sources.is_main(file) for file in files):
                break
            for file in filter(is_zip, files):
                writer.unzip(file, file.with_suffix(""))
                file.unlink()
    except OSError as error:
        if error.errno in _OUR_TROUBLE:
            raise
        name = Path(error.filename or folder).name
        raise Refused(f"Cannot copy {printable(name)}: {error.strerror}.") from None


def unzip(file: Path, folder: Path, most: Size) -> None:
    _Writer(most).unzip(file, folder)


def digest(folder: Path) -> str:
    total = hashlib.sha256()
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        total.update(os.fsencode(file.relative_to(folder)))
        total.update(hashlib.sha256(file.read_bytes()).digest())
    return total.hexdigest()[:32]


class _Writer:
    """What it writes, any user may read and run, since a sandbox may belong to another."""

    def __init__(self, most: Size) -> None:
        self._most, self._bytes, self._files = most, 0, 0

    def copy(self, source: Path, target: Path, label: str) -> None:
        """Links are left out: one could lead to a neighbour's work."""
        if source.is_symlink():
            return
        if source.is_dir():
            self._count(label, 0, len(target.parts))
            for entry in entries(source):
                self.copy(entry, target / entry.name, label)
        elif source.is_file():
            self._count(label, source.stat().st_size, len(target.parts))
            with source.open("rb") as content:
                _write(content, target)

    def unzip(self, file: Path, folder: Path) -> None:
        label = printable(file.name)
        try:
            with zipfile.ZipFile(file) as archive:
                wanted = [(m, p) for m in archive.infolist() if (p := _place(m, label))]
                for member, place in wanted:
                    self._count(label, member.file_size, len((folder / place).parts))
                _make_folder(folder)
                for member, place in wanted:
                    with archive.open(member) as content:
                        _write(content, folder / place)
        except _DAMAGE:
            raise Refused(f"{label} is damaged, or is not a zip.") from None

    def _count(self, label: str, size: int, depth: int) -> None:
        self._bytes, self._files = self._bytes + size, self._files + 1
        if self._bytes > self._most.megabytes * 2**20:
            raise Refused(f"{printable(label)} is too large: over {self._most.megabytes} MB.")
        if self._files > self._most.files:
            raise Refused(f"{printable(label)} is too large: over {self._most.files} files.")
        if depth > _DEEPEST:
            raise Refused(f"{printable(label)} has folders nested too deep.")


def _place(member: zipfile.ZipInfo, label: str) -> PurePosixPath | None:
    """Where a zip's member goes, or None if it is a folder or litter."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so.
            name = name.encode("cp437").decode()
    path = PurePosixPath(name := name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.search(r"(^|/)[A-Za-z]:", name):
        raise Refused(f"{label} leaves its folder, with {printable(name)}.")
    if name.endswith("/") or not path.parts or any(map(_LITTER.fullmatch, path.parts)):
        return None
    if member.flag_bits & _ENCRYPTED:
        raise Refused(f"{label} is locked with a password.")
    # The other methods unpack a whole block at once, whatever size the zip has declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(f"{label} is packed by an unusual method; only Deflate is read.")
    return path


def _write(content: IO[bytes], file: Path) -> None:
    _make_folder(file.parent)
    with file.open("wb") as copy:
        shutil.copyfileobj(content, copy)
    file.chmod(0o755)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        folder.chmod(0o755)
