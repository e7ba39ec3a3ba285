"""Games in SGF, and in GGF, which is SGF with all of a game in one node. `sgf` plays Go's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hexzones.games import Outcome
from hexzones.records.notation import Token
from hexzones.records.replayed import BadRecord, Replayed
from hexzones.records.sgf import replay_go
from hexzones.records.transcripts import replay_tokens, tournament_score

# The archives of the server GGS put the number of games before each line's first.
_OPENING = re.compile(r"^[ \t\ufeff0-9]*\((?:\s*;)?\s*[A-Za-z]{1,12}\s{0,9}\[", re.MULTILINE)
_VALUE = r"\[((?:[^\\\]]|\\.)*+)(?:\]|\\?\Z)"
"""One that is never closed takes the rest, or each later `[` would search it all again."""
_PART = re.compile(rf"[()\[]|(?<![A-Za-z])([A-Za-z]++)((?:\s*+{_VALUE})++)", re.DOTALL)
_OTHER_GAMES = {
    "3": "chess",
    "4": "gomoku",
    "5": "nine men's morris",
    "6": "backgammon",
    "7": "Chinese chess",
    "8": "shogi",
    "9": "Lines of Action",
    "10": "Ataxx",
    "11": "Hex",
    "18": "Amazons",
}
_USUAL_BOARD = "8" + "-" * 27 + "O*------*O" + "-" * 27 + "*"
_USUAL_DISCS = {"AB": {"d5", "e4"}, "AW": {"d4", "e5"}, "AE": set()}
_COLOURS = {"B": "black", "W": "white"}
_RESULT = re.compile(
    r"(?P<winner>[bw]\+|[+-]?)(?P<margin>[0-9]{1,2}(?:\.[0-9]+)?)?:?(?P<how>[a-z]*)", re.IGNORECASE
)
_REASONS = {"r": "resign", "resign": "resign", "t": "timeout", "time": "timeout"}


class _Property(NamedTuple):
    name: str
    values: list[str]
    line: int


def is_tree(text: str) -> bool:
    return _OPENING.search(text) is not None


def replay_trees(text: str) -> Iterator[Replayed | BadRecord]:
    """Each game's main line, or what is wrong with it."""
    for properties in _main_lines(text):
        try:
            yield _replay(properties)
        except BadRecord as fault:
            yield fault


def _main_lines(text: str) -> Iterator[list[_Property]]:
    """The main line takes the first branch each time, so it ends at the first closing bracket."""
    opening = _OPENING.search(text)
    properties: list[_Property] = []
    depth = offset = 0
    line = first_line = 1
    on_main_line = False
    for part in _PART.finditer(text, opening.start() if opening else 0):
        line += text.count("\n", offset, part.start())
        offset = part.start()
        if part[0] == "(":
            if depth == 0:
                properties, first_line, on_main_line = [], line, True
            depth += 1
        elif part[0] == ")" and depth:
            depth, on_main_line = depth - 1, False
            if depth == 0 and properties:
                yield properties
        elif part[0] == "[" and depth:
            raise BadRecord(f"The [ on line {line} has no name before it.")
        elif part[1] and on_main_line:
            # Old files spell names out, as in `PlayerBlack`; only the capitals count.
            name = part[1].upper() if len(part[1]) <= 2 else re.sub("[a-z]", "", part[1])
            values = re.findall(_VALUE, part[2], re.DOTALL)
            properties.append(_Property(name, [_unescaped(value) for value in values], line))
    if depth:
        raise BadRecord(f"The SGF or GGF game that starts on line {first_line} is cut short.")


def _unescaped(value: str) -> str:
    return re.sub(r"\\\n|\\(.)", r"\1", value).strip()


def _replay(properties: list[_Property]) -> Replayed:
    facts = {name: values[0] for name, values, _ in properties}
    if _is_go(facts, properties):
        return replay_go(facts, properties)
    moves = [_move(p) for p in properties if p.name in _COLOURS]
    _check_is_usual_othello(facts, properties)
    names = [Token("tag", facts.get(f"P{key}", ""), 0, name) for key, name in _COLOURS.items()]
    replayed = replay_tokens([*names, *moves])
    if isinstance(replayed, BadRecord):
        raise replayed
    return _with_result(replayed, facts)


def _is_go(facts: dict[str, str], properties: list[_Property]) -> bool:
    """A file that names no game is told by its size, or by a point beyond Othello's board."""
    if facts.get("GM") or facts.get("SZ"):
        return facts["GM"] == "1" if facts.get("GM") else facts["SZ"] in ("9", "13", "19")
    moves = (p.values[0] for p in properties if p.name in _COLOURS)
    return any(re.fullmatch("(?![a-h]{2}|p[as])[a-s]{2}", move) for move in moves)


def _square(text: str) -> str:
    """SGF may give the row as a letter too: `fe` is f5."""
    text = text.lower()
    return f"{text[0]}{ord(text[1]) - ord('a') + 1}" if re.fullmatch("[a-h]{2}", text) else text


def _move(played: _Property) -> Token:
    """GGF puts an evaluation and a time after the move: `d3/1.5/0.2`."""
    text = _square(played.values[0].partition("/")[0].strip())
    if text in ("", "pa", "ps", "pass", "tt", "--"):
        return Token("pass", "pass", played.line)
    kind = "move" if re.fullmatch("[a-h][1-8]", text) else "unknown"
    return Token(kind, text, played.line, _COLOURS[played.name])


def _check_is_usual_othello(facts: dict[str, str], properties: list[_Property]) -> None:
    board = "".join(facts.get("BO", _USUAL_BOARD).upper().split())
    sizes = re.findall("[0-9]+", facts.get("SZ") or facts.get("BO") or "8")[:2]
    game = facts.get("GM") or "2"
    if game.lower() not in ("2", "othello", "reversi"):
        name = _OTHER_GAMES.get(game, f"game {game[:24]}" if game.isdigit() else game[:24])
        form = "an SGF" if game.isdigit() else "a GGF"
        raise BadRecord(f"This is {form} record of {name}; only Othello and Go are read.")
    if set(sizes) != {"8"}:
        raise BadRecord("Only Othello on the usual board, of 8 by 8 squares, can be replayed.")
    if "a" in facts.get("TY", "").lower():
        raise BadRecord("This is anti-Othello, in which fewer discs win; it cannot be replayed.")
    discs = {
        name: {_square(value) for p in properties if p.name == name for value in p.values}
        for name in _USUAL_DISCS
    }
    if board != _USUAL_BOARD or (any(discs.values()) and discs != _USUAL_DISCS):
        raise BadRecord("A game that starts from a set-up position cannot be replayed.")


def _with_result(replayed: Replayed, facts: dict[str, str]) -> Replayed:
    """GGF gives Black's lead, as in `-12.000` or `+64:r`. SGF gives `W+12` or `B+R`."""
    text, match = facts.get("RE", ""), replayed.match
    claim = _RESULT.fullmatch("0" if text.lower() == "draw" else text)
    if not claim or not (claim["winner"] or claim["margin"]):
        return replayed
    sign = -1 if claim["winner"].lower() in ("-", "w+") else 1
    lead = sign * float(claim["margin"] or 1)
    if match.outcome is None and lead and (reason := _REASONS.get(claim["how"].lower())):
        return replace(replayed, outcome=Outcome.from_scores([lead, 0]), reason=reason)
    has_komi = facts.get("KM", "").strip("+-0.") or "k" in facts.get("TY", "").lower()
    if match.outcome is None or claim["how"] or has_komi or not claim["margin"]:
        return replace(replayed, note=f"Recorded result: {text[:24]}")
    black, white = (int(discs) for discs in match.game.scores(match.position))
    official = tournament_score(black, white)
    if lead not in (black - white, official[0] - official[1]):
        raise BadRecord(
            f"The record claims {text[:24]}, but the moves give {official[0]}-{official[1]}."
        )
    return replayed
