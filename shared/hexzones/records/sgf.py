"""Go games in SGF. `trees` splits a file into properties, as it does for Othello."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sgfmill import common, sgf, sgf_properties

from hexzones.games import Match, MoveError, Outcome, new_game
from hexzones.games.go import KOMI, PASS
from hexzones.records.exported import Record
from hexzones.records.replayed import BadRecord, Replayed, printable

Property = tuple[str, list[str], int]
"""Its name, values and line."""

_COLOURS = ("Black", "White")
_HOW = {"resign": "R", "timeout": "T", "abandoned": "F"}
_REASONS = {"r": "resign", "t": "timeout", "f": "abandoned"}


def write_sgf(record: Record) -> Iterator[str]:
    rules = new_game("go", record.options)
    game = sgf.Sgf_game(size := rules.options.size)
    facts = {"KM": KOMI, "RU": "Chinese", "DT": record.date, "RE": _result(record)}
    names = (printable(player.username) for player in record.players)
    for name, value in [*facts.items(), *zip(("PB", "PW"), names, strict=False)]:
        if value:
            game.get_root().set(name, value)
    node = game.get_root()
    for ply, move in enumerate(record.moves):
        node = node.new_child()
        node.set_move("bw"[ply % 2], common.move_from_vertex(rules.parse_move(move), size))
    yield game.serialise().decode()


def _result(record: Record) -> str | None:
    if (result := record.result) is None:
        return None
    if result.winner is None:
        return "Void" if result.reason == "aborted" else "0"
    margin = f"{abs(record.scores[0] - record.scores[1]):g}" if record.scores else ""
    return f"{'BW'[result.winner]}+{_HOW.get(result.reason, margin)}"


def replay_go(facts: Mapping[str, str], properties: Sequence[Property]) -> Replayed:
    """`facts` has the first value of each property."""
    sizes = set(re.findall("[0-9]+", facts.get("SZ") or "19"))
    if sizes not in ({"9"}, {"13"}, {"19"}):
        raise BadRecord("Only Go on a board of 9, 13 or 19 lines can be replayed.")
    match = _play(Match.start(new_game("go", {"size": int(sizes.pop())}), ""), properties)
    players = tuple(facts.get(f"P{colour[0]}") or colour for colour in _COLOURS)
    replayed = Replayed(match, players, match.outcome)
    claim, (black, white) = facts.get("RE", "")[:24], match.game.scores(match.position)
    counted = f"{'B' if black > white else 'W'}+{abs(black - white):g}"
    if not claim or (match.outcome and claim.upper() == counted):
        return replayed
    # Other rules take dead stones off, and have other komi, so the record has the last word.
    note = f"Recorded result: {claim}. The score counts every stone, with a komi of {KOMI}."
    if won := re.match(r"([bw])[a-z]* ?\+ ?(.?)", claim.lower()):
        outcome = Outcome.from_scores([won[1] == colour for colour in "bw"])
        return Replayed(match, players, outcome, _REASONS.get(won[2], "recorded"), note)
    if claim.lower() in ("0", "draw", "jigo"):
        return Replayed(match, players, Outcome((1, 1)), "recorded", note)
    return replace(replayed, note=note)


def _play(match: Match, properties: Sequence[Property]) -> Match:
    """A pass is played only when a stone needs it or at the end, since play may resume after two.
    Passes also make room for handicap stones."""
    size, count, passes, white_moved = match.game.options.size, 0, 0, False
    for name, values, line in properties:
        if name in ("AB", "AW", "AE") and count:
            raise BadRecord(f"Stones are added or removed in mid-game, on line {line}.")
        if name not in ("B", "W", "AB", "AW"):
            continue
        seat, is_move = "BW".index(name[-1]), len(name) == 1
        count += is_move
        try:
            points = _points(values, size)
            if is_move and white_moved and not passes and points and seat != match.turn:
                raise MoveError(f"It is {_COLOURS[1 - seat]}'s turn.")
            for point in points:
                match = (match if seat == match.turn else match.play(PASS)).play(point)
        except MoveError as error:
            where = f"{name}[{values[0][:8]}], line {line}"
            if is_move:
                raise BadRecord.at_move(count, where, error) from None
            raise BadRecord(f"The set-up ({where}): {error}") from None
        passes = 0 if points else passes + is_move
        white_moved |= name == "W"
    for _ in range(min(passes, 2)):
        match = match if match.turn is None else match.play(PASS)
    return replace(match, ply=count)


def _points(values: list[str], size: int) -> list[str]:
    """A pass has none."""
    raw = [value.lower().encode() for value in values if value.lower() not in ("", "tt", PASS)]
    try:
        presenter = sgf_properties.Presenter(size, "UTF-8")
        points = sgf_properties.interpret_point_list(raw, presenter) if raw else ()
    except ValueError:
        raise MoveError(f"A point is two letters, from a to {chr(ord('a') + size - 1)}.") from None
    return [common.format_vertex(point) for point in sorted(points)]
