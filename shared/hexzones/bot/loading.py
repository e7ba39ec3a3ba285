"""Finds the bot that a command line names."""

import inspect
import sys
import traceback
from functools import partial
from itertools import count
from pathlib import Path
from types import ModuleType

from hexzones.ai import LEVELS, choose
from hexzones.bot.position import Bot, Position

BUILT_IN = ("random", *LEVELS)

_modules = count(1)


class BadBot(Exception):
    """There is no bot to run. The text says why."""


def load_bot(source: str) -> tuple[str, Bot]:
    """The name and the function of one of `BUILT_IN`, of `FILE` or of `FILE:FUNCTION`."""
    if source in BUILT_IN:
        return source, partial(_computer, source)
    file, _, function = source.rpartition(":")
    if not (file and function.isidentifier()):
        file, function = source, ""
    path = Path(file)
    bot = _pick(_run(path), function, path)
    if inspect.iscoroutinefunction(bot):
        raise BadBot(f"The bot in {path} must be a plain function: leave out `async`.")
    try:
        inspect.signature(bot).bind(None)
    except TypeError:
        raise BadBot(f"The bot in {path} must take one argument: def move(position).") from None
    except ValueError:
        pass  # A compiled function need not have a signature.
    return function or path.stem, bot


def _computer(level: str, position: Position) -> str:
    seconds = min(1.0, position.seconds_left / 20)
    return choose(position.rules, position.raw, level, seconds=seconds)


def _run(path: Path) -> ModuleType:
    """Each run makes a new module, so that a bot shares nothing with itself as its opponent."""
    try:
        text = path.read_bytes()
    except OSError as error:
        raise BadBot(
            f"Cannot read {path}: {error.strerror}. "
            f"A bot is a Python file, or one of {', '.join(BUILT_IN)}."
        ) from None
    module = ModuleType(f"_hexzones_bot_{next(_modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(path.resolve().parent))  # As for a script: it imports its neighbours.
    try:
        exec(compile(text, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        inside = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, inside))
        raise BadBot(f"{path} failed as it loaded.\n\n{trace.rstrip()}") from None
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
