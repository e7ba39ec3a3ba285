"""What a bot's name stands for: the commands that build and start it. Nothing here runs one."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hexzones.bot import sources
from hexzones.bot.faults import BadBot
from hexzones.bot.loading import BUILT_IN, file_and_function

OUT = "\0"
"""In a recipe's commands, this stands for the build folder."""

_HOST = (sys.executable, "-P", "-m", "hexzones.bot.host")
# The serial collector and small first heap let many JVMs share a machine.
_JAVA = ("-XX:+UseSerialGC", "-Xms16m", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8")
_PROGRAM = f"{OUT}{os.sep}bot{'.exe' if sys.platform == 'win32' else ''}"
_EXAMPLES = {"exec": "./my_bot", "uci": "stockfish", "gtp": '"gnugo --mode gtp"'}
_MAIN_NAMES = ("run", "bot", "mybot", "main", "index")


@dataclass(frozen=True, slots=True)
class Recipe:
    name: str
    language: str
    """python, java, cpp, c, js, shell, uci, gtp, or exec for a command or a finished program."""
    run: tuple[str, ...]
    speaks_lines: bool = True
    """If not, it is a Python function, and `run` takes its channel as a last argument."""
    build: tuple[str, ...] = ()
    inputs: tuple[Path, ...] | None = ()
    """The files that the build may read. None if they are too many to watch."""
    copies: tuple[tuple[Path, str], ...] = ()
    """Files to put in the build folder first, each with the name that it must have."""
    folder: Path | None = None
    """Where it runs, if not in the current folder."""

    def build_command(self, build_folder: Path) -> list[str]:
        return [word.replace(OUT, str(build_folder)) for word in self.build]

    def run_command(self, build_folder: Path | None) -> list[str]:
        return [word.replace(OUT, str(build_folder)) for word in self.run]


def find_recipe(source: str) -> Recipe:
    """For one of `BUILT_IN`, `FILE`, `FILE:FUNCTION`, a folder, or a command after `exec:`,
    `uci:` or `gtp:`; or `BadBot`."""
    if source in BUILT_IN:
        return Recipe(source, "python", (*_HOST, source), speaks_lines=False)
    language, colon, command = source.partition(":")
    if colon and language in _EXAMPLES:
        return _of_command(language, command.strip())
    if source and os.path.isdir(source):  # noqa: PTH112 (`is_dir` raises where it may not look.)
        return _of_folder(Path(source).resolve())
    path, function = file_and_function(source)
    if function:
        sources.text_of(path)
        return Recipe(function, "python", (*_HOST, source), speaks_lines=False)
    return _of_file(path)


def _of_command(language: str, command: str) -> Recipe:
    try:
        words = [word.strip('"') for word in shlex.split(command, posix=sys.platform != "win32")]
    except ValueError as error:
        raise BadBot(f"Cannot read the command {command}: {error}.") from None
    if not words:
        raise BadBot(f"{language}: needs a command, as in {language}:{_EXAMPLES[language]}.")
    files = [word for word in words if re.fullmatch(r"[\w ./\\:~-]*[./\\][\w-]*[^\W\d]\w*", word)]
    # An engine's later words are its settings, unless an interpreter runs it.
    is_own = language != "exec" and not re.match(
        r"python|java$|node$|(ba)?sh$", Path(words[0]).stem
    )
    name = Path(files[-1] if files and not is_own else words[0]).stem
    if sys.platform == "win32":
        return Recipe(name, language, (_tool(words[0]), *words[1:]))
    return Recipe(name, language, ("/bin/sh", "-c", command))


def _of_folder(folder: Path) -> Recipe:
    files = list(islice(sources.files_in(folder), sources.MOST_FILES + 1))
    if len(files) > sources.MOST_FILES:
        raise BadBot(f"{folder} holds over {sources.MOST_FILES} files. Name the bot's own folder.")
    code = [file for file in files if sources.language_of(file)]
    mains = [file for file in code if sources.is_main(file)] or code
    if not mains:
        raise BadBot(f"{folder} holds no bot: no .py, .java, .cpp, .c, .js or .sh file.")

    def rank(file: Path) -> tuple[int, int]:
        stem = re.sub("[_-]", "", file.stem.lower())
        return (*_MAIN_NAMES, stem).index(stem), len(file.parts)

    best = min(map(rank, mains))
    main, *rivals = [file for file in mains if rank(file) == best]
    if rivals:
        names = ", ".join(str(file.relative_to(folder)) for file in [main, *rivals][:5])
        raise BadBot(f"{folder} holds several programs ({names}). Name one, or call it bot.")
    language = sources.language_of(main)
    parts = [f for f in code if sources.language_of(f) == language and f not in mains]
    return replace(_of_file(main, parts), name=folder.name, folder=folder)


def _of_file(path: Path, parts: Sequence[Path] = ()) -> Recipe:
    """`parts` are compiled with it."""
    text, name, file = sources.text_of(path), path.stem, str(path.absolute())
    match language := sources.language_of(path):
        case "java":
            return _of_java(path, parts)
        case "cpp" | "c":
            compiler = (
                (_tool(os.environ.get("CXX") or "g++", "clang++", "c++"), "-std=gnu++2a")
                if language == "cpp"
                else (_tool(os.environ.get("CC") or "gcc", "clang", "cc"),)
            )
            files = [str(part.absolute()) for part in (path, *parts)]
            build = (*compiler, "-O2", "-pthread", "-o", _PROGRAM, *files, "-lm")
            inputs = sources.with_includes([path, *parts])
            return Recipe(name, language, (_PROGRAM,), build=build, inputs=inputs)
        case "js":
            return Recipe(name, "js", (_tool("node", "nodejs"), file))
        case "shell":
            return Recipe(name, "shell", (_tool("bash", "sh"), file))
        case None if path.suffix.lower() == ".jar":
            return Recipe(name, "java", (_tool("java"), *_JAVA, "-jar", file))
        case None if "\0" in text or re.match(r"#!(?!.*python)", text):
            return Recipe(name, "exec", (file,))
    if sources.is_python_that_speaks_lines(text):
        return Recipe(name, "python", (sys.executable, file))
    return Recipe(name, "python", (*_HOST, str(path)), speaks_lines=False)


def _of_java(path: Path, parts: Sequence[Path]) -> Recipe:
    found = sources.java_names(path)
    root = path.absolute().parent
    if found.package and root.parts[-len(found.package) :] == found.package:
        root = root.parents[len(found.package) - 1]
    # javac wants a public class in a file of its name, and downloads get renamed.
    copies = ((path, f"{found.public}.java"),) if found.public not in (None, path.stem) else ()
    main = f"{OUT}{os.sep}{copies[0][1]}" if copies else str(path.absolute())
    paths = ("-d", OUT, "-cp", OUT, "-sourcepath", str(root))
    build = (_tool("javac"), *(f"-J{flag}" for flag in _JAVA), "-proc:none", *paths, main)
    near = list(islice(sources.files_in(root), sources.MOST_FILES + 1))
    inputs = (path, *parts, *(file for file in near if file.suffix == ".java"))
    class_path = os.pathsep.join((OUT, str(root)))
    return Recipe(
        path.stem,
        "java",
        (_tool("java"), *_JAVA, "-cp", class_path, ".".join((*found.package, found.main))),
        build=(*build, *map(str, parts)),
        inputs=inputs if len(near) <= sources.MOST_FILES else None,
        copies=copies,
    )


def _tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise BadBot(f"This bot needs {names[0]}, which is not installed or not on the PATH.")
