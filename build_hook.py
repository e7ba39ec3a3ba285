"""Puts the web client and the router's configuration into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebClientHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # `make` builds the client, and the configuration is read from the checkout.
        root = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Hexzones needs Node 20.19+ or 22.12+; npm is not on PATH.")
        subprocess.run(["node", "check-node.cjs"], cwd=root / "web", check=True)
        if not (root / "web" / "node_modules").is_dir():
            subprocess.run([npm, "ci"], cwd=root / "web", check=True)
        subprocess.run([npm, "run", "build"], cwd=root / "web", check=True)
        config = root / "crossbar" / "config.json"
        build_data["force_include"][str(config)] = "hexzones_router/config.json"
