"""Serves what is under `/kit/`: the clients and the schema, to pages of any origin."""

import json
from pathlib import Path
from typing import Any

from hexzones import protocol
from hexzones.service.kit import build_wheel
from hexzones.service.settings import Settings
from hexzones_router.files import File, built_files, plain_text, read_file, send

_OUT_OF_DATE = "The server has a newer kit: copy the line from its page /kit"


class Kit:
    def __init__(self) -> None:
        self._settings = Settings()
        wheel = build_wheel()
        self._own = {
            wheel.name: File(wheel.content),
            "schema.json": read_file(Path(protocol.__file__).with_name("schema.json")),
        }
        self._index = {
            "python": wheel.name,
            "javascript": "hexzones.js",
            "schema": "schema.json",
            "types": "hexzones.d.ts",
            "npm": "hexzones-client.tgz",
        }

    def render(self, request: Any, name: str) -> bytes:
        request.setHeader("Access-Control-Allow-Origin", "*")
        if name == "index.json":
            folder = self._folder_url(request)
            urls = {key: folder + file for key, file in self._index.items()}
            return send(request, name, File(json.dumps(urls, indent=2).encode() + b"\n"))
        name = name.replace("%2B", "+").replace("%2b", "+")  # As pip asks for the wheel.
        if file := self._own.get(name) or built_files().get(f"kit/{name}"):
            return send(request, name, file)
        if not name.endswith(".whl"):
            return plain_text(request, 404, "There is no such file.")
        answer = plain_text(request, 404, f"{_OUT_OF_DATE}.")
        request.setResponseCode(404, _OUT_OF_DATE.encode())  # pip shows only the status line.
        return answer

    def _folder_url(self, request: Any) -> str:
        """Relative behind a proxy, whose scheme and sub-path only the setting can tell."""
        if self._settings.public_url:
            return f"{self._settings.public_url.rstrip('/')}/kit/"
        host, port = request.getHeader("Host") or "", self._settings.port
        is_our_port = host.endswith(f":{port}") or (port == 80 and ":" not in host)
        is_direct = host and is_our_port and not request.getHeader("X-Forwarded-For")
        return f"http://{host}/kit/" if is_direct else "./"
