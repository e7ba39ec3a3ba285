import gzip
import io
import random
from datetime import UTC, datetime

import pytest

from hexzones.cli.admin.backup_file import Reader, Writer
from hexzones.service.errors import StartError
from hexzones.service.formats import FORMAT

AT = datetime(2026, 1, 2, 3, 4, 5, 678000, UTC)
DOCUMENTS = [
    ("users", {"_id": "a", "username": "Zoë 象\u2028\n", "at": AT}),
    ("events", {"_id": "b", "t": 2**40, "mu": 25.0, "sigma": 25 / 3, "id": None, "raw": b"\0"}),
]


def written(data_format=FORMAT):
    file = io.BytesIO()
    writer = Writer(file, data_format)
    for entry in DOCUMENTS:
        writer.add(*entry)
    writer.finish()
    return file.getvalue()


def read(content):
    return list(Reader(io.BytesIO(content), "saved").documents())


@pytest.mark.parametrize(
    "resave",
    [
        bytes,
        gzip.compress,
        lambda content: content.replace(b"\n", b"\r\n\r\n").rstrip(),
        lambda content: content.decode().encode("utf-8-sig"),
        lambda content: content.decode().encode("utf-16"),
        lambda content: content.decode().encode("utf-16-le"),
        lambda content: content.decode().encode("utf-16-be"),
        lambda content: content.decode().encode("utf-32"),
        lambda content: content.decode().encode("utf-32-le"),
    ],
)
def test_documents_come_back_with_their_types_however_the_file_was_saved(resave):
    found = read(resave(written()))
    assert found == DOCUMENTS and isinstance(found[1][1]["mu"], float)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_cut_short_anywhere_is_refused(pack):
    content = pack(written().rstrip())
    for length in range(len(content)):
        with pytest.raises(StartError, match=r"saved (is damaged|was not made by)"):
            read(content[:length])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_changed_byte_is_refused_unless_it_changes_no_document(pack):
    content, rng, refused = pack(written()), random.Random(1), 0
    for place in range(len(content)):
        changed = bytearray(content)
        changed[place] ^= rng.randrange(1, 256)
        try:
            assert read(bytes(changed)) == DOCUMENTS
        except StartError:
            refused += 1
    assert refused >= len(content) - 10


def test_lines_that_are_missing_repeated_or_added_are_refused():
    header, first, second, checksum = written().splitlines(keepends=True)
    for lines in (
        [header, second, checksum],
        [header, first, first, second, checksum],
        [header, first, second, checksum, first],
        [header, first, second, checksum] * 2,
    ):
        with pytest.raises(StartError, match="damaged"):
            read(b"".join(lines))


def test_a_backup_in_a_newer_format_is_refused():
    with pytest.raises(StartError, match="upgrade Hexzones"):
        read(written(FORMAT + 1))
