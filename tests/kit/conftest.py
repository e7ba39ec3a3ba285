import subprocess
import sys
from pathlib import Path

import pytest

from hexzones.service.kit import build_wheel
from tests.rig.server import environment

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


class Student:
    """A virtual environment that holds only what `install` put there."""

    def __init__(self, folder):
        self.folder, self.python = folder, folder / "env" / "bin" / "python"
        self.run(UV, "venv", "-q", "-p", sys.executable, "env")
        self.hexzones = self.python.with_name("hexzones")

    @property
    def packages(self):
        return next(self.folder.glob("env/lib/*/site-packages"))

    def install(self, *what):
        self.run(UV, "pip", "install", "-q", "-p", "env", "-c", ROOT / "constraints.txt", *what)

    def run(self, *command, check=True, **variables):
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=environment(XDG_STATE_HOME=self.folder / "state", **variables),
            capture_output=True,
            text=True,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    name, content = build_wheel()
    path = tmp_path_factory.mktemp("wheel") / name
    path.write_bytes(content)
    return path


@pytest.fixture
def newcomer(tmp_path):
    return Student(tmp_path)


@pytest.fixture(scope="session")
def student(tmp_path_factory, wheel):
    """One who has the kit, with its modules compiled as pip does."""
    student = Student(tmp_path_factory.mktemp("student"))
    student.install("--compile-bytecode", wheel)
    return student
