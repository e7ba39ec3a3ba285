"""Which usernames are allowed."""

import unicodedata

import regex

from hexzones.protocol.errors import Invalid
from hexzones.protocol.names import name_key
from hexzones.protocol.users import DELETED_NAME

SHORTEST, LONGEST = 2, 32
_LONGEST_RELAYED = 64

# Controls, format characters, unassigned code points, every space but U+0020, and the letters and
# symbols that draw nothing.
_INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|[^\P{Z} ]")
# Where one of those shapes its neighbours: an emoji's selector, the joiner inside an emoji, and the
# joiners after a letter of a script that joins up, or after an Indic virama.
_SHAPING = regex.compile(
    r"(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    r"|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})"
    r"|(?<=[\p{Joining_Type=D}\p{Joining_Type=R}]\p{Mn}*)[\u200c\u200d](?=\p{L})"
    r"|(?<=\p{Canonical_Combining_Class=Virama})[\u200c\u200d]"
)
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
    drawn = _SHAPING.sub("", name)
    if _INVISIBLE.search(drawn) or _STACKED_MARKS.search(drawn):
        raise _refusal("A name cannot hold invisible characters.")
    if not SHORTEST <= len(drawn) <= LONGEST:
        raise _refusal(f"A name is {SHORTEST} to {LONGEST} characters long.")
    plain = unicodedata.normalize("NFKC", name)
    if sum(bool(script.search(plain)) for script in _LOOK_ALIKE) > 1:
        raise _refusal("A name cannot mix alphabets that look alike, such as Latin and Cyrillic.")
    if _COMPUTER.fullmatch(name_key(name)):
        raise _refusal("That name is kept for the computer players.")
    if name_key(name) == name_key(DELETED_NAME):
        raise _refusal("That name is kept for users who have been deleted.")
    return name


def relayed_name(text: str) -> str:
    """A name from a gateway, whose clients know no such rules: tidied, not refused."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    name = _INVISIBLE.sub(
        lambda found: found[0] if _SHAPING.match(name, found.start()) else "", name
    )
    return name[:_LONGEST_RELAYED].strip() or "Anonymous"


def _refusal(reason: str) -> Invalid:
    return Invalid(reason, field="username")
