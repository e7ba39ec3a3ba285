"""An entrant's log: how each game went, and a bounded part of what the bot printed in it."""

from pathlib import Path

from hexzones.records.replayed import printable

_CHARACTERS = 10_000
"""Of a bot's output in one game, and of one report."""


class Log:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._output, self._dropped = "", 0

    def printed(self, text: str) -> None:
        room = _CHARACTERS - len(self._output)
        self._output += text[:room]
        self._dropped += max(0, len(text) - room)

    def write(self, heading: str, report: str = "") -> None:
        """With what the bot has printed since the last entry."""
        more = f"({self._dropped} more characters)" if self._dropped else ""
        if len(report) > _CHARACTERS:
            report = f"{report[: _CHARACTERS // 2]}\n(…)\n{report[-_CHARACTERS // 2 :]}"
        parts = filter(None, (self._output.rstrip(), more, report))
        lines = [heading, *(f"    {line}" for part in parts for line in part.splitlines())]
        self._output, self._dropped = "", 0
        with self.file.open("a", encoding="utf-8") as file:
            file.writelines(f"{printable(line.expandtabs().rstrip())}\n" for line in lines)
