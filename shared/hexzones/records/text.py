"""Turns a user's file into text."""

import logging

_ENCODINGS = ("cp1252", "latin-1")
"""For a file that is not Unicode. A name or two is too little to guess a code page from."""

logging.getLogger("bs4.dammit").disabled = True  # It warns of lost characters in an empty file.


def decoded(content: bytes, *declared: str) -> str:
    """`declared` is any encoding that the file names."""
    from bs4 import UnicodeDammit  # It loads slowly, and most processes read no file.

    encodings = ("utf-8", *declared, *_ENCODINGS)
    return str(UnicodeDammit(content, user_encodings=encodings).unicode_markup)
