"""A backup: lines of MongoDB's Extended JSON, gzipped or not.

{"hexzones": "backup", "format": 1, "createdAt": …}
["users", {"_id": …}]      one line for each document
{"sha256": …}              of the lines above, so that no damage goes unnoticed
"""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator
from datetime import UTC
from typing import IO, Any

from bson import json_util
from bson.errors import BSONError

from hexzones.protocol import times
from hexzones.service.errors import StartError
from hexzones.service.formats import check_readable
from hexzones.service.store import Document

_JSON = json_util.RELAXED_JSON_OPTIONS.with_options(tz_aware=True, tzinfo=UTC)
_GZIP = b"\x1f\x8b"
_LONGEST_LINE = 2**27


class Writer:
    def __init__(self, file: IO[bytes] | gzip.GzipFile, data_format: int) -> None:
        self._file, self._digest = file, hashlib.sha256()
        made = times.iso(times.now())
        self._write({"hexzones": "backup", "format": data_format, "createdAt": made})

    def add(self, collection: str, document: Document) -> None:
        self._write([collection, document])

    def finish(self) -> None:
        self._write({"sha256": self._digest.hexdigest()})

    def _write(self, value: object) -> None:
        line = json_util.dumps(value, json_options=_JSON, separators=(",", ":")).encode()
        self._digest.update(line)
        self._file.write(line + b"\n")


class Reader:
    """Opening one reads the whole file, and refuses it unless it is as it was written."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        try:
            self.created_at = self._check()
        except EOFError:
            raise self._damaged("it ends early") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self._damaged("it cannot be unzipped") from None

    def documents(self) -> Iterator[tuple[str, Document]]:
        for line in self._lines():
            if line.startswith("["):
                try:
                    collection, document = json_util.loads(line, json_options=_JSON)
                except (BSONError, TypeError, ValueError):
                    raise self._damaged("a line holds no document") from None
                yield collection, document

    def _check(self) -> str:
        lines = self._lines()
        first = next(lines, "")
        header = _as_object(first)
        if header.get("hexzones") != "backup" or not isinstance(header.get("format"), int):
            raise StartError(f"{self._name} was not made by `hexzones admin backup`.")
        check_readable(header["format"])
        digest, last = hashlib.sha256(), first
        for line in lines:
            digest.update(last.encode())
            last = line
        stated = _as_object(last).get("sha256")
        if stated is None:
            raise self._damaged("its last line is not the checksum, so it may be cut short")
        if stated != digest.hexdigest():
            raise self._damaged("its checksum does not match, so it was edited or corrupted")
        return str(header.get("createdAt"))

    def _lines(self) -> Iterator[str]:
        """As they were written, whatever line ends and encoding an editor or a shell gave them."""
        self._file.seek(0)
        zipped = self._file.read(2) == _GZIP
        self._file.seek(0)
        plain: Any = gzip.GzipFile(fileobj=self._file, mode="rb") if zipped else self._file
        encoding = json.detect_encoding(plain.read(4))
        plain.seek(0)
        text = io.TextIOWrapper(plain, encoding, errors="replace")
        try:
            while line := text.readline(_LONGEST_LINE):
                if line := line.strip():
                    yield line
        finally:
            if not text.closed:
                text.detach()

    def _damaged(self, cause: str) -> StartError:
        return StartError(f"{self._name} is damaged: {cause}. Nothing was changed.")


def _as_object(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
