"""Commands that back up and restore all stored data."""

import asyncio
import gzip
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import IO, Annotated

import typer

from hexzones.cli.options import Data
from hexzones.service.errors import StartError

Mongo = Annotated[
    str | None, typer.Option(metavar="URL", help="A MongoDB, instead of a data folder.")
]

_STREAM = Path("-")


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or - for standard output.")],
    data: Data = None,
    mongo: Mongo = None,
) -> None:
    """Save all users, games and leagues. The server may be running."""
    from hexzones.cli.admin import backup_file, copying
    from hexzones.cli.admin.database import stored_data
    from hexzones.service.formats import check_readable, stored_format

    counts: Counter[str] = Counter()

    async def save(output: gzip.GzipFile) -> None:
        async with stored_data(data, mongo, to_replace=False) as database:
            if (data_format := await stored_format(database)) is None:
                raise StartError(f"The database {database.name!r} holds no data of Hexzones.")
            check_readable(data_format)
            writer = backup_file.Writer(output, data_format)
            async for collection, document in copying.read_all(database):
                writer.add(collection, document)
                counts[collection] += 1
            writer.finish()

    with _new_file(file) as raw, gzip.GzipFile("", "wb", 6, raw) as output:
        asyncio.run(save(output))
    print(f"Saved {_summary(counts)}.", file=sys.stderr if file == _STREAM else sys.stdout)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for standard input.")],
    data: Data = None,
    mongo: Mongo = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete the data that is there now.")
    ] = False,
) -> None:
    """Load a backup. The server must be stopped."""
    from hexzones.cli.admin import backup_file, copying
    from hexzones.cli.admin.database import stored_data

    async def load(reader: backup_file.Reader) -> Counter[str]:
        async with stored_data(data, mongo, to_replace=True) as database:
            if await copying.holds_data(database) and not replace:
                raise StartError(
                    "The database holds users or games; pass --replace to delete them. Nothing "
                    "was changed."
                )
            if await copying.is_in_use(database):
                raise StartError("Stop the services that use this database. Nothing was changed.")
            return await copying.replace_all(database, reader.documents())

    with _old_file(file) as source:
        reader = backup_file.Reader(source, "The input" if file == _STREAM else str(file))
        counts = asyncio.run(load(reader))
    print(f"Restored {_summary(counts)}, as of {reader.created_at}.")


def _summary(counts: Counter[str]) -> str:
    return f"{counts.total()} documents (users: {counts['users']}, games: {counts['games']})"


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """It gets its name only when it is whole and on disk, and only its owner may read it."""
    try:
        if path == _STREAM:
            if sys.stdout.isatty():
                raise StartError("A backup is not text; redirect it, or name a file.")
            stream = sys.stdout.buffer
            with redirect_stdout(sys.stderr):
                yield stream
            stream.flush()
            return
        if path.exists():
            raise StartError(f"{path} exists; name a new file.")
        handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise StartError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _old_file(path: Path) -> Iterator[IO[bytes]]:
    """It is read twice, so a pipe is copied first."""
    try:
        with sys.stdin.buffer if path == _STREAM else path.open("rb") as file:
            if file.seekable():
                yield file
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                yield copy
    except OSError as error:
        raise StartError(f"Cannot read {path}: {error.strerror}.") from None
