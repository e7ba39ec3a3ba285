"""What can be told of a bot from its source files."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hexzones.bot.loading import read_source

MOST_FILES = 5000

_HEADER_BYTES = 100 * 2**20
_SUFFIXES = {
    "python": (".py",),
    "java": (".java",),
    "cpp": (".cpp", ".cc", ".cxx"),
    "c": (".c",),
    "js": (".js", ".mjs", ".cjs"),
    "shell": (".sh",),
}
_MAIN = {
    "python": r"(?m)^(def move\(|move ?=|from \S+ import .*\bmove\b)",
    "java": r"\bvoid\s+main\s*\(",
    "cpp": r"\b(int|auto|signed|int32_t)\s+main\s*\(",
    "c": r"\b(int|void)\s+main\s*\(",
    "js": r"\bstdin\b|readFileSync\(0",
    "shell": r"\bread\b",
}
_NOT_OWN = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|venv|CMakeFiles")
_NOT_CODE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|\'\\?.\'', re.DOTALL)
_JAVA_TOKEN = re.compile(
    r"[{}]|\bvoid\s+main\s*\(|(\bpublic\s+(?:\w+\s+){0,3}?)?"
    r"\b(?:class|enum|record|interface)\s+([\w$]+)"
)


class JavaNames(NamedTuple):
    package: tuple[str, ...]
    main: str
    public: str | None


def text_of(path: Path) -> str:
    return read_source(path).decode("utf-8-sig", "replace")


def language_of(path: Path) -> str | None:
    return next((name for name, ends in _SUFFIXES.items() if path.suffix.lower() in ends), None)


def files_in(folder: Path) -> Iterator[Path]:
    """In a fixed order, without hidden files and installed libraries."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _NOT_OWN.fullmatch(name))
        paths = (Path(parent, name) for name in sorted(files) if not _NOT_OWN.fullmatch(name))
        yield from filter(os.path.isfile, paths)


def is_main(path: Path) -> bool:
    """Whether a bot could start in this file."""
    language, text = language_of(path) or "", text_of(path)
    if language in ("java", "cpp", "c"):
        text = _NOT_CODE.sub(" ", text)
    return (
        path.name == "run.sh"
        or (language == "python" and is_python_that_speaks_lines(text))
        or re.search(_MAIN[language], text) is not None
    )


def is_python_that_speaks_lines(text: str) -> bool:
    """It reads its input, knows the words `go` and `move`, and has no `move(position)`."""
    signs = (r"sys\.stdin|import.*\bstdin|\binput\(", r"""["']go ?["']""", r"""["']move\b""")
    return all(re.search(sign, text) for sign in signs) and "def move(position" not in text


def with_includes(files: Iterable[Path]) -> tuple[Path, ...]:
    """C or C++ files, and every file that they reach by `#include "…"`."""
    found = [file.resolve() for file in files]
    for file in found:
        for name in re.findall(r'#\s*include\s*"([^"\n\0]{1,200})"', text_of(file)):
            included = Path(os.path.realpath(file.parent / name))
            with suppress(OSError):  # The size tells a header from a device, or a file in /proc.
                is_header = included.is_file() and 0 < included.stat().st_size < _HEADER_BYTES
                if is_header and included not in found:
                    found.append(included)
    return tuple(found)


def java_names(path: Path) -> JavaNames:
    code = _NOT_CODE.sub(" ", text_of(path))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    depth, current, main, public = 0, path.stem, None, None
    for token in _JAVA_TOKEN.finditer(code):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[2] and depth == 0:
            current, public = token[2], token[2] if token[1] else public
        elif token[0].startswith("void") and depth == 1 and (not main or current == public):
            main = current
    return JavaNames(tuple(package[1].split(".")) if package else (), main or path.stem, public)
