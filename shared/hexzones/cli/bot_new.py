"""`hexzones bot --new`: writes a starter."""

from importlib.resources import files
from pathlib import Path

from hexzones.service.errors import StartError

STARTERS = {"python": "my_bot.py", "java": "MyBot.java", "cpp": "my_bot.cpp", "js": "my_bot.js"}
_ALSO = {"py": "python", "c++": "cpp", "javascript": "js"}


def write_starter(language: str, file: str | None) -> None:
    starter = STARTERS.get(_ALSO.get(language.lower(), language.lower()))
    if starter is None:
        raise StartError(f"There is no starter in {language}; choose from {', '.join(STARTERS)}.")
    path, suffix = Path(file or starter), Path(starter).suffix
    if path.suffix != suffix:
        raise StartError(f"The name of a bot in {language} ends in {suffix}, and {path} does not.")
    try:
        with path.open("xb") as written:
            written.write((files("hexzones.bot") / "starters" / starter).read_bytes())
    except FileExistsError:
        raise StartError(
            f"{path} exists already. Name another file: hexzones bot --new {language} FILE"
        ) from None
    except OSError as error:
        raise StartError(f"Cannot write {path}: {error.strerror}.") from None
    quoted = f'"{path}"' if " " in str(path) else path
    print(f"Wrote {path}. Play it with: hexzones bot {quoted}")
