"""Othello games as people write them down."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from hexzones.games import Match, MoveError, new_game
from hexzones.records.notation import Token, tokens
from hexzones.records.replayed import BadRecord, Replayed

_COLOURS = ("Black", "White")
SQUARES = 64


def replay_transcripts(text: str) -> Iterator[Replayed | BadRecord]:
    """Each game in the text, or what is wrong with it."""
    start = Match.start(new_game("othello"), "")
    game, last_line = _Transcript(start), 0
    for line, group in groupby(tokens(text), key=lambda token: token.line):
        on_line = list(group)
        if game.is_followed_by(on_line, after_gap=line > last_line + 1):
            yield game.close()
            game = _Transcript(start)
        for token in on_line:
            if game.is_ended_by(token):
                yield game.close()
                game = _Transcript(start)
            game.take(token)
        last_line = line
    if game.begun or game.tags:
        yield game.close()


def replay_tokens(one_game: Iterable[Token]) -> Replayed | BadRecord:
    """For a format that itself says where a game ends."""
    game = _Transcript(Match.start(new_game("othello"), ""))
    for token in one_game:
        game.take(token)
    return game.close()


class _Transcript:
    """One game, played as it is read. After a fault, the rest of it is only passed over."""

    def __init__(self, start: Match) -> None:
        self.tags: dict[str, str] = {}
        self.begun = False
        self._start = self._match = start
        self._result: str | None = None
        self._fault: BadRecord | None = None
        self._may_pass = False

    def is_ended_by(self, token: Token) -> bool:
        if not self.begun:
            return False
        if token.kind == "number" and re.fullmatch(r"0*1 *[.:]?", token.text):
            return self._match.ply > 0 or self._result is not None
        return token.kind in ("tag", "heading") or (
            self._result is not None and token.kind == "move"
        )

    def is_followed_by(self, line: list[Token], *, after_gap: bool) -> bool:
        """Whether a line reads better as a new game than as more of this one. That tells a list
        of games from a single game that is wrapped."""
        if not self.begun:
            # Some programs write a tag twice. Only the first tag, after a gap, starts over.
            return after_gap and line[0].kind == "tag" and line[0].name in list(self.tags)[:1]
        if self.tags and self._match.turn is not None:
            return False
        moves = [token.text for token in line if token.kind == "move"]
        as_new = _legal_run(self._start, moves)
        as_more = 0 if self._fault else _legal_run(self._match, moves)
        if self._match.turn is None or (after_gap and line[0].kind != "number"):
            return as_new > as_more or as_new == as_more > 1
        return as_new > max(as_more, 1)

    def take(self, token: Token) -> None:
        if token.kind == "tag":
            self.tags[token.name] = token.text
        elif token.kind == "result":
            self.begun, self._result = True, token.text
        elif token.kind != "heading" and not self._is_move_number(token):
            self.begun = True
            try:
                if not self._fault:
                    self._play(token)
            except MoveError as error:
                where = token.text[:24] + (f", line {token.line}" if token.line else "")
                self._fault = BadRecord.at_move(self._match.ply + 1, where, error)

    def close(self) -> Replayed | BadRecord:
        if "fen" in self.tags:
            return BadRecord("A game that starts from a set-up position (FEN) cannot be replayed.")
        if self._fault:
            return self._fault
        match = self._match
        players = tuple(self.tags.get(colour.lower()) or colour for colour in _COLOURS)
        claims = [_score(text) for text in (self.tags.get("result"), self._result) if text]
        black, white = (int(discs) for discs in match.game.scores(match.position))
        if match.outcome is None:
            recorded = next((f"Recorded result: {c[0]}-{c[1]}" for c in claims if c), None)
            return Replayed(match, players, None, note=recorded)
        official = tournament_score(black, white)
        for claim in claims:
            if claim not in (None, official, (black, white)):
                assert claim is not None
                return BadRecord(
                    f"The record claims {claim[0]}-{claim[1]}, "
                    f"but the moves give {official[0]}-{official[1]}."
                )
        note = f"Tournament score, with the empty squares: {official[0]}-{official[1]}"
        return Replayed(
            match, players, match.outcome, note=note if black + white < SQUARES else None
        )

    def _is_move_number(self, token: Token) -> bool:
        """A number too high to count moves and passes is more likely a mistyped square."""
        return token.kind == "number" and int(token.text.rstrip(".: \t")) <= 2 * self._match.ply + 1

    def _play(self, token: Token) -> None:
        match = self._match
        if token.kind == "move":
            if match.turn is not None and token.name not in ("", _COLOURS[match.turn].lower()):
                raise MoveError(f"It is {_COLOURS[match.turn]}'s turn.")
            self._match = match.play(token.text)
            self._may_pass = self._match.turn == match.turn
        elif token.kind != "pass":
            raise MoveError("A move is a square from a1 to h8. Put any remark in {braces}.")
        elif match.turn is not None and not self._may_pass:
            raise MoveError(f"{_COLOURS[match.turn]} has a move, and so cannot pass.")
        else:
            self._may_pass = False


def _legal_run(match: Match, moves: list[str]) -> int:
    """How many of the moves can be played from here, counting no further than eight."""
    for count, move in enumerate(moves[:8]):
        try:
            match = match.play(move)
        except MoveError:
            return count
    return min(len(moves), 8)


def _score(result: str) -> tuple[int, int] | None:
    """Black's and White's discs. `1-0` and the like are no count, and sources differ on whose
    win they mean."""
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*[^\w\s/]\s*([0-9]{1,2})\s*", result)
    if not found or int(found[1]) + int(found[2]) <= 1:
        return None
    return int(found[1]), int(found[2])


def tournament_score(black: int, white: int) -> tuple[int, int]:
    """The empty squares go to the winner."""
    if black == white:
        return SQUARES // 2, SQUARES // 2
    return (SQUARES - white, white) if black > white else (black, SQUARES - black)
