"""Which usernames are allowed, and which are the same."""

import unicodedata

import regex

from hexzones.protocol.errors import Invalid

SHORTEST, LONGEST = 2, 32
_LONGEST_RELAYED = 64

# Controls, format characters, unassigned code points, every space but U+0020, and the letters and
# symbols that draw nothing.
_INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|[^\P{Z} ]")
_STACKED_MARKS = regex.compile(r"^\p{M}|\p{M}{5}")
_COMPUTER = regex.compile(r"computer( \d+)? ?\(.*\)")

# Alphabets with letters that pass for one another's.
_LOOK_ALIKE = [
    regex.compile(rf"\p{{Script={script}}}")
    for script in (
        *("Latin", "Cyrillic", "Greek", "Armenian", "Georgian", "Coptic", "Cherokee", "Lisu"),
        *("Canadian_Aboriginal", "Tifinagh", "Deseret", "Osage", "Runic", "Gothic", "Old_Italic"),
    )
]


def display_name(text: str) -> str:
    """The name as it is shown, or `Invalid`."""
    name = " ".join(part for part in unicodedata.normalize("NFC", text).split(" ") if part)
    if _INVISIBLE.search(name) or _STACKED_MARKS.search(name):
        raise _refusal("A name cannot hold invisible characters.")
    if not SHORTEST <= len(name) <= LONGEST:
        raise _refusal(f"A name is {SHORTEST} to {LONGEST} characters long.")
    plain = unicodedata.normalize("NFKC", name)
    if sum(bool(script.search(plain)) for script in _LOOK_ALIKE) > 1:
        raise _refusal("A name cannot mix alphabets that look alike, such as Latin and Cyrillic.")
    if _COMPUTER.fullmatch(name_key(name)):
        raise _refusal("That name is kept for the computer players.")
    return name


def relayed_name(text: str) -> str:
    """A name from a gateway, whose clients know no such rules: tidied, not refused."""
    name = _INVISIBLE.sub("", " ".join(unicodedata.normalize("NFC", text).split()))
    return name[:_LONGEST_RELAYED].strip() or "Anonymous"


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or Unicode spelling."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def _refusal(reason: str) -> Invalid:
    return Invalid(reason, field="username")
