"""A game that is still being written: one Python file, with no package around it."""

import os
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from hexzones.games.interface import Game

VARIABLE = "HEXZONES_DRAFT"
_MODULE = "hexzones_draft"


class Draft(NamedTuple):
    path: Path
    revision: str
    """Changes whenever the file is saved."""

    @classmethod
    def at(cls, path: Path) -> "Draft":
        try:
            status = path.stat()
        except OSError:
            return cls(path, "")
        return cls(path, f"{status.st_mtime_ns}-{status.st_size}")

    @property
    def kind(self) -> str:
        """The file's name, as far as a kind can hold it."""
        name = re.sub(r"[^a-z0-9_]+", "-", self.path.stem.lower())
        return re.sub(r"^[^a-z]+", "", name)[:32].rstrip("-") or "draft"

    def load(self) -> type[Game[Any, Any]]:
        """Runs the file as it is now, and returns the last game that it defines."""
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))  # Last, since its name may be `chess.py`.
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(self.path)
        # An import would trust its cached bytecode after two saves in one second.
        exec(compile(self.path.read_bytes(), self.path, "exec"), vars(module))
        classes = (each for each in vars(module).values() if isinstance(each, type))
        games = [each for each in classes if issubclass(each, Game) and each.__module__ == _MODULE]
        if not games:
            raise TypeError("it defines no subclass of hexzones.games.Game")
        return games[-1]

    def place(self, error: BaseException | None) -> str:
        """The file's name, with the innermost of its lines that led to the error."""
        lines: list[int | None] = []
        while error is not None:
            frames = traceback.extract_tb(error.__traceback__)
            lines += [frame.lineno for frame in frames if frame.filename == str(self.path)]
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                lines.append(error.lineno)
            error = error.__cause__
        return f"{self.path.name}:{lines[-1]}" if lines and lines[-1] else self.path.name

    def describe(self, error: BaseException) -> str:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        return f"{self.place(error)}: {type(error).__name__}: {text}"


def current_draft() -> Draft | None:
    """The draft that this process serves, as it is on disk now."""
    named = os.environ.get(VARIABLE)
    return Draft.at(Path(named)) if named else None
