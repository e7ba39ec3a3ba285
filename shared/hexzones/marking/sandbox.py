"""The bubblewrap command that a submission is built and run behind.

The kernel's limits here are backstops, set above those that `watch` enforces and can name. None is
on address space, of which a JVM or Node reserves gigabytes, and none needs a cgroup.
"""

import os
import platform
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import hexzones.bot
from hexzones.bot.conditions import Conditions
from hexzones.bot.recipes import Recipe
from hexzones.games import installed_games
from hexzones.service.errors import StartError

SCRATCH = "/tmp"
"""In a sandbox. It is in memory, and goes when the bot ends."""
SUBMISSION = "/submission"
"""In a sandbox, and read-only."""

_WORKING_COPY = f"{SCRATCH}/bot"
_NOBODY = "65534"
_SYSTEM = ("usr", "bin", "sbin", "lib*", "nix/store")
_SETTINGS = ("alternatives", "ld.so.*", "java*", "crypto-policies", "localtime")
_INSTALLATION = ("bin", "lib*", "include", "conf", "*-linux-gnu", "pyvenv.cfg")
_TOOLS = ("java", "javac", "node", "nodejs", "g++", "gcc", "clang++", "clang", "bash", "prlimit")
_BUILD_MEGABYTES = 1024
_TRIAL = "import hexzones.bot.host"
# The first line has the kernel kill a bot before anything else, should memory run out.
_ENTER = 'echo 1000 >/proc/self/oom_score_adj; {} exec "$@"'


@dataclass(frozen=True)
class Limits:
    memory: int
    """In megabytes, as is `disk`."""
    processes: int = 64
    """Threads count too."""
    disk: int = 100
    files: int = 20_000

    @property
    def for_build(self) -> "Limits":
        return replace(self, memory=max(self.memory, _BUILD_MEGABYTES))


class Sandbox:
    def __init__(self, limits: Limits, hidden: Iterable[Path]) -> None:
        """Or `StartError`. `hidden` stays out of sight even if it lies among the system's files."""
        self.limits = limits
        self._bwrap = shutil.which("bwrap") or ""
        if sys.platform != "linux":
            raise _no_sandbox("it needs Linux")
        if not self._bwrap:
            raise _no_sandbox("bubblewrap is not installed (apt install bubblewrap)")
        visible = _visible()
        self._view = [word for path in visible for word in ("--ro-bind", str(path), str(path))]
        self._masks = [
            word
            for path in hidden
            for root in visible
            if path.is_relative_to(real := root.resolve()) and path.exists()
            for word in _mask(root / path.relative_to(real))
        ]
        command = [*self._command(limits, [], "", "/"), sys.executable, "-P", "-c", _TRIAL]
        tried = subprocess.run(command, env=_environment(), capture_output=True, text=True)
        if tried.returncode:
            last_line = tried.stderr.strip().rpartition("\n")[2]
            raise _no_sandbox(f"bubblewrap 0.8 or newer does not work here ({last_line})")

    def around(
        self, recipe: Recipe, folder: Path, conditions: Conditions
    ) -> tuple[Recipe, Conditions]:
        """For a submission in `folder`. Its bot gets a copy of that, in which it may write."""
        assert conditions.build_folder and recipe.folder
        built = str(conditions.build_folder)
        conditions.build_folder.chmod(0o777)

        def moved(words: Sequence[str], place: str) -> tuple[str, ...]:
            return tuple(word.replace(str(folder), place) for word in words)

        source = ["--ro-bind", str(folder), SUBMISSION]
        build = self._command(self.limits.for_build, [source, ["--bind", built, built]], "", "/")
        (start,) = moved([str(recipe.folder)], _WORKING_COPY)
        copy = f'cp -R {SUBMISSION} {_WORKING_COPY} && cd "$0" &&'
        run = self._command(self.limits, [source, ["--ro-bind", built, built]], copy, start)
        return (
            replace(
                recipe, build=moved(recipe.build, SUBMISSION), run=moved(recipe.run, _WORKING_COPY)
            ),
            replace(conditions, wrapper=run, build_wrapper=build, environment=_environment()),
        )

    def _command(self, limits: Limits, binds: list[list[str]], first: str, start: str) -> list[str]:
        """`first` is shell code to run inside, where `$0` is `start`."""
        heap, scratch = limits.memory * 3 // 4, (limits.disk + 1) * 2**20
        backstops = [f"--data={(2 * limits.memory + 1024) * 2**20}", f"--fsize={scratch}"]
        # An older kernel would count all of the user's processes, outside the sandbox too.
        if [int(part) for part in re.findall(r"\d+", platform.release())[:2]] >= [5, 14]:
            backstops.append(f"--nproc={2 * limits.processes}")
        return [
            *(self._as_nobody(binds) if os.geteuid() == 0 else ()),
            *(self._bwrap, "--unshare-all", "--unshare-user", "--disable-userns"),
            *("--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"),
            *("--size", str(2**20), "--tmpfs", "/dev/shm"),
            *("--size", str(scratch), "--tmpfs", SCRATCH),
            *self._view,
            *self._masks,
            *(word for bind in binds for word in bind),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SCRATCH),
            *("--setenv", "JAVA_TOOL_OPTIONS", f"-Xmx{heap}m -XX:ActiveProcessorCount=1"),
            *("--setenv", "NODE_OPTIONS", f"--max-old-space-size={heap}"),
            *("/bin/sh", "-c", _ENTER.format(first), start),
            *("prlimit", *backstops, "--nofile=256", "--core=0", "--"),
        ]

    def _as_nobody(self, binds: list[list[str]]) -> list[str]:
        """Root ignores the limit on processes, and would own /dev and /proc/sys in the sandbox.

        So it becomes nobody first, in an outer sandbox where nobody can reach the files to show.
        """
        paths = [*self._view[1::3], *(bind[1] for bind in binds), self._bwrap]
        folders = sorted({str(above) for path in paths for above in Path(path).parents} - {"/"})
        return [
            *(self._bwrap, "--die-with-parent", "--bind", "/proc", "/proc", "--dev", "/dev"),
            *(word for folder in (*folders, "/tmp") for word in ("--dir", folder)),
            *self._view,
            *(word for kind, path, _ in binds for word in (kind, path, path)),
            *("setpriv", "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups"),
            "--inh-caps=-all",
        ]


def _visible() -> list[Path]:
    """The system, this Python with its packages and games, and the compilers."""
    paths = [path for name in _SYSTEM for path in Path("/").glob(name)]
    paths += [path for name in _SETTINGS for path in Path("/etc").glob(name)]
    names = (*_TOOLS, "bwrap", *filter(None, map(os.environ.get, ("CC", "CXX"))))
    tools = [Path(tool) for tool in map(shutil.which, names) if tool]
    homes = {Path(sys.prefix), Path(sys.base_prefix)}
    homes |= {tool.resolve().parent.parent for tool in (*tools, Path(sys.executable))}
    paths += [path for home in homes for name in _INSTALLATION for path in home.glob(name)]
    paths += [*tools, Path(site.getusersitepackages()), Path(hexzones.bot.__file__).parents[1]]
    for game in installed_games().values():
        top = sys.modules[game.__module__.partition(".")[0]]
        paths += map(Path, getattr(top, "__path__", None) or [str(top.__file__)])
    found = {path for path in paths if path.exists()}
    return sorted(path for path in found if found.isdisjoint(path.parents))


def _mask(path: Path) -> list[str]:
    if path.is_dir():
        return ["--tmpfs", str(path), "--remount-ro", str(path)]
    return ["--ro-bind", os.devnull, str(path)]


def _environment() -> dict[str, str]:
    """None of ours but PATH is passed on, since any could hold a secret."""
    return {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
        "HOME": SCRATCH,
        "LANG": "C.UTF-8",
        "PYTHONUSERBASE": site.getuserbase(),
        "OMP_NUM_THREADS": "1",
    }


def _no_sandbox(why: str) -> StartError:
    return StartError(
        f"There is no sandbox: {why}. With --no-sandbox the submissions run as you, with your "
        "files and no limits."
    )
