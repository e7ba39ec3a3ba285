"""Turns a user's file into text."""

import logging

from bs4 import UnicodeDammit

_ENCODINGS = ("utf-8", "cp1252", "latin-1")
"""For a file with no byte order mark. A name or two is too little to guess a code page from."""

logging.getLogger("bs4.dammit").disabled = True  # It warns of lost characters in an empty file.


def decoded(content: bytes) -> str:
    return str(UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup)
