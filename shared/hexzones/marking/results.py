"""The `--out` folder: the logs, the records, and what a run needs in order to go on."""

import json
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from hexzones.bot.identity import lock
from hexzones.marking.log import Log
from hexzones.service.errors import StartError


class Login(BaseModel):
    id: str
    token: str


class Entry(BaseModel):
    name: str
    site_id: str
    source: str
    digest: str = ""
    login: Login | None = None
    forfeit: str = ""
    """The cause, if it cannot play at all."""
    causes: dict[str, str] = {}
    """Of the games that it lost by a fault, by their ids."""


class Run(BaseModel):
    terms: dict[str, Any]
    """The flags that must not change."""
    entries: list[Entry]
    organiser: Login
    league: str
    secret: str


class Results:
    def __init__(self, path: Path) -> None:
        """Makes the folder and locks it."""
        self.path, self._private = path, path / ".run"
        self.standings, self.records = path / "standings.csv", path / "games.jsonl"
        self.logs, self.server = path / "logs", path / "server"
        self.unpacked, self.builds = self._private / "unpacked", self._private / "builds"
        self._run = self._private / "run.json"
        self.logs.mkdir(parents=True, exist_ok=True)
        self._private.mkdir(mode=0o700, exist_ok=True)
        self._lock = (self._private / "lock").open("a")
        try:
            lock(self._lock)
        except (BlockingIOError, PermissionError):
            self._lock.close()
            raise StartError(f"Another league is being run in {path}.") from None
        shutil.rmtree(self.unpacked, ignore_errors=True)

    def close(self) -> None:
        shutil.rmtree(self.unpacked, ignore_errors=True)
        self._lock.close()

    def earlier_run(self) -> Run | None:
        try:
            return Run.model_validate_json(self._run.read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            raise StartError(f"{self._run} is damaged; choose another --out.") from None

    def save(self, run: Run) -> None:
        replace_file(self._run, run.model_dump_json().encode())

    def logs_for(self, names: Iterable[str]) -> list[Log]:
        """Under names that any file system takes, and tells apart."""
        stems: dict[str, str] = {}
        for name in names:
            stem = re.sub(r'[<>:"/\\|?*]|^[.-]', "_", name)[:60]
            while stem.casefold() in stems:
                stem += "+"
            stems[stem.casefold()] = stem
        return [Log(self.logs / f"{stem}.log") for stem in stems.values()]

    def add_record(self, record: object) -> None:
        with self.records.open("a", encoding="utf-8") as file:
            file.write(f"{json.dumps(record)}\n")

    def recorded(self) -> dict[str, bytes]:
        """Each whole line of the records, by its game's id."""
        lines = {}
        with suppress(FileNotFoundError), self.records.open("rb") as file:
            for line in file:
                with suppress(ValueError, LookupError, TypeError):
                    lines[json.loads(line)["id"]] = line.rstrip() + b"\n"
        return lines


def replace_file(file: Path, content: bytes) -> None:
    draft = file.with_name(f".{file.name}.new")
    draft.write_bytes(content)
    draft.replace(file)
