import runpy
from pathlib import Path

_EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/goofspiel.py"))
Goofspiel = _EXAMPLE["Goofspiel"]
