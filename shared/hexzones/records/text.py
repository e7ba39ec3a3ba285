"""Turns a file's bytes into text, whichever editor or shell saved it."""

import io
from typing import IO

import chardet

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
"""A name or two is too little to tell one old code page from another, so there is only one."""


def as_text(file: IO[bytes], sample_bytes: int) -> io.TextIOWrapper:
    """The file from its start, with its line ends as they are. The first bytes decide."""
    file.seek(0)
    sample = file.read(sample_bytes)
    file.seek(0)
    found = chardet.detect(sample, max_bytes=sample_bytes, include_encodings=_ENCODINGS)
    # chardet names no encoding for a short text that holds a control character.
    return io.TextIOWrapper(file, found["encoding"] or "utf-8", errors="replace", newline="")
