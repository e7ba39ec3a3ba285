"""When two users' names are the same."""

import unicodedata

_DRAW_NOTHING = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))
"""The joiners and emoji selectors that a name may hold. They only change how it is drawn."""


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or Unicode spelling.

    Accounts are stored under it, so it must never change for a name that was allowed.
    """
    plain = unicodedata.normalize("NFKC", name.translate(_DRAW_NOTHING))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())
