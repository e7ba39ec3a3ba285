"""Loads a Python bot into this process."""

import inspect
import sys
from functools import partial
from itertools import count
from pathlib import Path
from types import ModuleType

from hexzones.ai import LEVELS, choose
from hexzones.bot.faults import BadBot as BadBot
from hexzones.bot.faults import own_traceback
from hexzones.bot.position import Bot, Position

BUILT_IN = ("random", *LEVELS)

_modules = count(1)


def load_bot(source: str, *, as_script: bool = False) -> tuple[str, Bot]:
    """The name and the function of one of `BUILT_IN`, of `FILE` or of `FILE:FUNCTION`.

    `as_script` is for a process that holds nothing else: the file becomes its main module.
    """
    if source in BUILT_IN:
        return source, partial(_computer, source)
    path, function = file_and_function(source)
    bot = _pick(_run(path, as_script), function, path)
    if inspect.iscoroutinefunction(bot):
        raise BadBot(f"The bot in {path} must be a plain function: leave out `async`.")
    try:
        inspect.signature(bot).bind(None)
    except TypeError:
        raise BadBot(f"The bot in {path} must take one argument: def move(position).") from None
    except ValueError:
        pass  # A compiled function need not have a signature.
    return function or path.stem, bot


def file_and_function(source: str) -> tuple[Path, str]:
    file, _, function = source.rpartition(":")
    return (Path(file), function) if file and function.isidentifier() else (Path(source), "")


def read_source(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadBot(
            f"Cannot read {path}: {error.strerror}. "
            f"A bot is a file, a folder, exec:COMMAND, or one of {', '.join(BUILT_IN)}."
        ) from None


def _computer(level: str, position: Position) -> str:
    seconds = min(1.0, position.seconds_left / 20)
    return choose(position.rules, position.raw, level, seconds=seconds)


def _run(path: Path, as_script: bool) -> ModuleType:
    """Each run makes a new module, so that a bot shares nothing with itself as its opponent."""
    text = read_source(path)
    # Under this name `if __name__ == "__main__"` stays false, and multiprocessing's workers can
    # find the file's functions.
    module = ModuleType("__mp_main__" if as_script else f"_hexzones_bot_{next(_modules)}")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module
    if as_script:
        sys.modules["__main__"], sys.argv = module, [str(path)]
    sys.path.insert(0, str(path.resolve().parent))  # As for a script: it imports its neighbours.
    try:
        exec(compile(text, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        report = f"{path} failed as it loaded.\n\n{own_traceback(error).rstrip()}"
        raise BadBot(report, kind="build" if isinstance(error, SyntaxError) else "crash") from None
    return module


def _pick(module: ModuleType, function: str, path: Path) -> Bot:
    """The function that is named, else `move`, else the only one."""
    found = getattr(module, function or "move", None)
    own = [
        value
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__ and name[0] != "_"
    ]
    if found is None and not function and len(own) == 1:
        found = own[0]
    if not callable(found):
        raise BadBot(f"{path} has no function {function or 'move'}(position).")
    bot: Bot = found
    return bot
