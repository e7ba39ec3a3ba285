"""Compiles a bot, unless that has been done for the same sources."""

import hashlib
import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from hexzones.bot.conditions import Conditions
from hexzones.bot.faults import BadBot
from hexzones.bot.loading import read_source
from hexzones.bot.process import Process
from hexzones.bot.recipes import Recipe
from hexzones.records.replayed import printable

_BUILDS_KEPT = 200
_ERROR_LINES = 60
_STAMP = ".built"


async def build(recipe: Recipe, conditions: Conditions) -> Path | None:
    """The build's folder, or None if it needs none, or `BadBot` with the compiler's errors."""
    if not recipe.build:
        return None
    fingerprint = _fingerprint(recipe)
    try:
        if conditions.build_folder is None:
            return await _build_in_cache(recipe, conditions, _cache() / fingerprint)
        folder = conditions.build_folder.absolute()
        if not (stamp := folder / f"{_STAMP}-{fingerprint}").exists():
            folder.mkdir(parents=True, exist_ok=True)
            for older in folder.glob(f"{_STAMP}-*"):
                older.unlink()
            await _compile(recipe, conditions, folder)
            stamp.touch(exist_ok=False)
        return folder
    except OSError as error:
        raise BadBot(f"Cannot build {recipe.name} in {error.filename}: {error.strerror}.") from None


async def _build_in_cache(recipe: Recipe, conditions: Conditions, folder: Path) -> Path:
    """A build gets its name once it is whole, so several commands can share the cache."""
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            (fresh := Path(scratch, "build")).mkdir()
            await _compile(recipe, conditions, fresh)
            try:
                fresh.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    with suppress(OSError):
        os.utime(folder)
        for old in sorted(folder.parent.iterdir(), key=os.path.getmtime)[:-_BUILDS_KEPT]:
            shutil.rmtree(old)
    return folder


async def _compile(recipe: Recipe, conditions: Conditions, folder: Path) -> None:
    for file, name in recipe.copies:
        shutil.copy(file, folder / name)
    wrapper = conditions.wrapper if conditions.build_wrapper is None else conditions.build_wrapper
    output: list[str] = []
    compiler = Process("no", lambda text, _: output.append(text))
    command = [*wrapper, *recipe.build_command(folder)]
    await compiler.start(command, recipe.folder, conditions.environment)
    conditions.on_start(compiler, True)
    try:
        await compiler.wait(seconds=conditions.build_seconds)
        late = "" if compiler.ended.done() else f" within {conditions.build_seconds:g} seconds"
    finally:
        await compiler.stop()
    if compiler.status != 0:
        lines = "".join(output).expandtabs().splitlines()
        shown = [printable(line[:500]) for line in lines[:_ERROR_LINES]]
        more = [f"({len(lines) - len(shown)} more lines)"] if len(lines) > len(shown) else []
        raise BadBot("\n".join([f"{recipe.name} did not build{late}.", "", *shown, *more]).strip())


def _fingerprint(recipe: Recipe) -> str:
    if recipe.inputs is None:
        return secrets.token_hex(16)
    contents = [hashlib.sha256(read_source(file)).hexdigest() for file in recipe.inputs]
    compiler = Path(recipe.build[0]).stat().st_mtime
    return hashlib.sha256(ascii((recipe.build, compiler, contents)).encode()).hexdigest()[:32]


def _cache() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home or Path.home() / ".cache", "hexzones", "builds")
    folder.mkdir(parents=True, exist_ok=True)
    return folder
