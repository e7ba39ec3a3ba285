"""Chess games in PGN.

python-chess reads each move. Its reader of whole files is not used, since that passes over what it
does not know: `Sf3` would be a pawn's move, and an empty line the end of a game.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import chess

from hexzones.games import Match, Outcome, new_game
from hexzones.records.exported import Record
from hexzones.records.notation import CHESS, Token, tokens
from hexzones.records.replayed import BadRecord, Replayed, printable

_RESULTS = {"1-0": Outcome((1, 2)), "0-1": Outcome((2, 1)), "1/2-1/2": Outcome((1, 1))}
_TERMINATIONS = {"timeout": "time forfeit", "abandoned": "abandoned", "aborted": "abandoned"}
_FINAL = ("checkmate", "stalemate")
"""Elsewhere, a game may go on past a draw that nobody claims."""
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞–—", "KQRBNKQRBN--", "♙♟")  # noqa: RUF001
_LINE = 79


def write_pgn(record: Record) -> Iterator[str]:
    result, claim = record.result, "*"
    if result and result.reason != "aborted":
        claim = {0: "1-0", 1: "0-1", None: "1/2-1/2"}[result.winner]
    white, black = [player.username for player in record.players] or ("?", "?")
    tags = {"Event": "Hexzones game", "Site": "?"}
    tags |= {"Date": (record.date or "????-??-??").replace("-", "."), "Round": "-"}
    tags |= {"White": white, "Black": black, "Result": claim}
    tags["Termination"] = _TERMINATIONS.get(result.reason, "normal") if result else "unterminated"
    for name, value in tags.items():
        escaped = re.sub(r'(["\\])', r"\\\1", printable(value))
        yield f'[{name} "{escaped}"]\n'
    yield "\n"
    match, line = Match.start(game := new_game("chess"), ""), ""
    for move in map(game.parse_move, record.moves):
        number = "" if match.ply % 2 else f"{match.ply // 2 + 1}. "
        word = number + game.name_move(match.position, move)
        if len(f"{line}{word} {claim}") > _LINE:
            yield f"{line.rstrip()}\n"
            line = ""
        line, match = f"{line}{word} ", match.play(move)
    yield f"{line}{claim}\n\n"


def replay_pgn(text: str) -> Iterator[Replayed | BadRecord]:
    """Each game's main line, or what is wrong with it."""
    for game in _games(text):
        try:
            yield _replay(game)
        except BadRecord as fault:
            yield fault


def _games(text: str) -> Iterator[list[Token]]:
    """A game starts at its tags, at move number 1, or after a result."""
    game: list[Token] = []
    has_moves = ended = False
    for token in _without_titles(text):
        is_first = token.kind == "number" and re.fullmatch(r"1 *\.?", token.text)
        if (ended and token.kind != "result") or (has_moves and (is_first or token.kind == "tag")):
            yield game
            game, has_moves = [], False
        game.append(token)
        has_moves, ended = has_moves or token.kind == "move", token.kind == "result"
    if game:
        yield game


def _without_titles(text: str) -> Iterator[Token]:
    """Between games, a line is passed over if it has no tag or move, and is no bare result."""
    in_game = False
    for _, group in groupby(tokens(text.translate(_FIGURINES), CHESS), lambda token: token.line):
        line = list(group)
        kinds = {token.kind for token in line}
        if in_game or kinds & {"tag", "move"} or "unknown" not in kinds:
            yield from line
            in_game = line[-1].kind != "result"


def _replay(game: list[Token]) -> Replayed:
    tags = {token.name: token.text.strip() for token in game if token.kind == "tag"}
    match = _start(tags)
    for token in game:
        if token.kind in ("move", "unknown"):
            match = _play(match, token)
    players = tuple(tags.get(side.lower(), "").strip("?") or side for side in ("White", "Black"))
    claims = {_claim(t.text) for t in game if t.kind == "result" or t.name == "result"} - {None}
    if len(claims) > 1:
        raise BadRecord("The Result tag and the result after the moves differ.")
    claim = claims.pop() if claims else match.outcome
    if claim == match.outcome:
        return Replayed(match, players, claim)
    if match.position.ending in _FINAL:
        raise BadRecord(f"The recorded result does not fit the {match.position.ending}.")
    on_time = re.search(r"\b(on time|time forfeit)\b", tags.get("termination", ""), re.IGNORECASE)
    return Replayed(match, players, claim, "timeout" if on_time else "recorded")


def _start(tags: dict[str, str]) -> Match:
    variant = tags.get("variant", "")
    if variant.lower() not in ("", "standard", "chess", "normal", "from position"):
        raise BadRecord(f"This is a game of {variant[:24]}; only standard chess can be replayed.")
    game, fen = new_game("chess"), tags.get("fen") or chess.STARTING_FEN
    try:
        position = game.load([fen])
    except ValueError:
        raise BadRecord(f"The FEN tag cannot be read: {fen[:90]}") from None
    if not position.board.is_valid():
        raise BadRecord(f"The FEN tag is no position of standard chess: {fen[:90]}")
    return Match(game, "", position)


def _play(match: Match, token: Token) -> Match:
    if match.position.ending not in (None, *_FINAL):
        match = replace(match, position=replace(match.position, ending=None))
    board, text = match.position.board, token.text.rstrip("+#")
    san = text.upper() if text[:1] == "o" else text
    try:
        if token.kind == "move" and (move := board.parse_san(san)):
            return match.play(move.uci())
        raise chess.InvalidMoveError
    except chess.AmbiguousMoveError:
        reason = "More than one piece can make this move."
    except chess.IllegalMoveError:
        reason = f"{chess.COLOR_NAMES[board.turn].title()} has no such move."
    except chess.InvalidMoveError:
        reason = "A move is in English SAN, as e4, Nf3 or O-O. Put any remark in {braces}."
    where = f"{board.fullmove_number}{'.' if board.turn else '...'} {token.text[:24]}"
    raise BadRecord(f"Move {where} (line {token.line}): {reason}")


def _claim(text: str) -> Outcome | None:
    plain = re.sub(r"0\.5|1⁄2", "1/2", "".join(text.split()))  # noqa: RUF001
    return _RESULTS.get(plain.replace(":", "-"))
