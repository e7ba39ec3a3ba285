"""Who handed in what, by the names that course sites give to a download's files."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexzones.marking import unpacking
from hexzones.protocol.names import name_key
from hexzones.service.errors import StartError

_MOODLE = re.compile(r"(?P<name>.+?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+_?(?P<file>.*)", re.I)
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[^\W_]+)|(?P<name>\w+?)(?:_LATE)?_(?P<id>\d+))"
    r"_(?:\d{3,}_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS_AGAIN = re.compile(r"-\d{1,2}(?=\.\w+$)")
"""Canvas adds this to the name of a file that is handed in again."""
_WRAPPINGS = 3


@dataclass(frozen=True)
class Submission:
    name: str
    id: str = ""
    """The number that the course site gave the student."""
    parts: dict[str, Path] = field(default_factory=dict)
    """Its files and folders, by the names that the student gave them."""

    @property
    def source(self) -> str:
        return ", ".join(_text(path.name) for path in self.parts.values())


def find_submissions(download: Path, scratch: Path, leave_out: Path) -> list[Submission]:
    """In order of name, and no two alike. A download that is a zip is unpacked in `scratch`."""
    folder, entries = _opened(download, scratch, leave_out)
    # `gh classroom clone` makes ASSIGNMENT-submissions/ASSIGNMENT-USER.
    prefix = folder.name.removesuffix("submissions") if folder.name.endswith("-submissions") else ""
    students: dict[tuple[str, str], Submission] = {}
    for path in entries:
        if found := _MOODLE.fullmatch(path.name):
            name, number, file = found["name"], found["id"] or "", found["file"]
        elif path.is_file() and (found := _CANVAS.fullmatch(path.name)):
            name, number = found["name"] or found["anonymous"], found["id"] or ""
            file = _CANVAS_AGAIN.sub("", found["file"] or path.name)
        else:
            name = path.name.removeprefix(prefix) if path.is_dir() else path.stem
            students[path.name, "/"] = Submission(_text(name), parts={path.name: path})
            continue
        parts = students.setdefault((name, number), Submission(_text(name), number)).parts
        parts[file if file.strip(".") and file not in parts else path.name] = path
    return _told_apart(sorted(students.values(), key=lambda s: (name_key(s.name), s.id)))


def _opened(path: Path, scratch: Path, leave_out: Path) -> tuple[Path, list[Path]]:
    """Looks inside whatever holds the whole class: a zip, or a folder's only entry."""
    for depth in range(_WRAPPINGS):
        try:
            if unpacking.is_zip(path):
                unpacking.unzip(path, path := scratch / str(depth), unpacking.DOWNLOAD)
            entries = [entry for entry in unpacking.entries(path) if entry != leave_out]
        except unpacking.Refused as refusal:
            raise StartError(str(refusal)) from None
        except OSError as error:
            raise StartError(f"Cannot read {path}: {error.strerror}.") from None
        if len(entries) > 1:
            return path, entries
        if not entries or not (entries[0].is_dir() or unpacking.is_zip(entries[0])):
            break
        path = entries[0]
    return path, entries


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    keys = [name_key(submission.name) for submission in submissions]
    taken: set[str] = set()
    result = []
    for submission, key in zip(submissions, keys, strict=True):
        name = submission.name
        if keys.count(key) > 1:
            name = f"{name} ({submission.id})" if submission.id else submission.source
        while name_key(name) in taken:
            name += "+"
        taken.add(name_key(name))
        result.append(replace(submission, name=name))
    return result


def _text(name: str) -> str:
    """On one line, with each accent in one piece with its letter, as macOS does not store it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in name) or "?"
