"""A progress bar that shares a terminal with bots that print and ask for input.

It is drawn only between games and erased before anything else is written. A bar that redraws
itself, as Rich's does, would wipe out a prompt and what is being typed at it.
"""

import shutil
import sys

from hexzones.bot.conditions import echo

_CELLS = 20


class ProgressBar:
    def __init__(self) -> None:
        self._drawn, self._mid_line = 0, False

    def draw(self, share: float, text: str) -> None:
        self.erase()
        if sys.stderr.isatty() and not self._mid_line:
            bar = "#" * int(_CELLS * min(share, 1))
            line = f"[{bar:-<{_CELLS}}] {text}"[: shutil.get_terminal_size().columns - 1]
            echo(line, True)
            self._drawn = len(line)

    def erase(self) -> None:
        if self._drawn:
            echo(f"\r{' ' * self._drawn}\r", True)
            self._drawn = 0

    def write(self, text: str, is_error: bool) -> None:
        self.erase()
        echo(text, is_error)
        self._mid_line = not text.endswith("\n")
