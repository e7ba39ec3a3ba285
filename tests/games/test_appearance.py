"""What a game may declare about its looks, and what clients are sent of it."""

from base64 import b64decode
from random import Random
from xml.etree import ElementTree

import pytest

from hexzones.games import installed_games, new_game
from hexzones.games.appearance import Appearance, Chequered, Choice, Lined, Piece, Seat, Tinted
from hexzones.games.thumbnails import initials, thumbnail
from hexzones.protocol.errors import Invalid

DISC = '<circle cx="50" cy="50" r="40" fill="currentColor"/>'
LARGE = DISC * 300


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: Seat("Red", "red"), "'red' is not a colour"),
        (lambda: Seat("Red", at="left"), "'bottom' or 'top'"),
        (lambda: Seat("R" * 41), "at most 40 characters"),
        (lambda: Tinted(cells={"a1": "url(x)"}), "is not a colour"),
        (lambda: Piece("king.svg"), "an image is SVG text"),
        (lambda: Piece("<circle>"), "not well-formed"),
        (lambda: Piece('<svg viewBox="0 0 1 1"/>'), "must start <svg xmlns"),
        (lambda: Piece(DISC * 400), "may take 16384 bytes"),
        (lambda: Appearance(pieces={"man": Piece([LARGE] * 20)}), "may take 262144 bytes"),
        (lambda: Appearance(choices={"q": Choice("Queen", "queen")}), "no piece 'queen'"),
        (lambda: Appearance(thumbnail={"h8": {"owner": 0}}), "'h8' is not one from a1 to e5"),
        (
            lambda: Appearance(thumbnail={"a1": {"owner": "red"}}),
            "owner of 'a1' is not a seat's number",
        ),
        (lambda: Appearance(piece={}), "piece\n  Unexpected keyword"),
        (
            lambda: thumbnail(
                Appearance(
                    pieces={"man": Piece(LARGE)},
                    thumbnail={f"{column}1": {"piece": "man"} for column in "abcde"},
                )
            ),
            "thumbnail may take 65536 bytes",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_cause(declare, cause):
    with pytest.raises(ValueError, match=cause):
        declare()


@pytest.mark.parametrize("ground", [Chequered(), Lined(), Tinted()])
def test_the_default_thumbnail_shows_the_first_piece_in_two_seats_colours(ground):
    seats = [Seat("Red", "#C33"), Seat("White", "#eeeeee")]
    drawn = thumbnail(Appearance(seats=seats, ground=ground, pieces={"man": Piece(DISC)}))
    sources = [image.get("href") for image in ElementTree.fromstring(drawn).findall("{*}image")]
    pieces = [ElementTree.fromstring(b64decode(source.partition(",")[2])) for source in sources]
    assert [piece[0].get("fill") for piece in pieces] == ["#cc3333", "#eeeeee"]


@pytest.mark.parametrize(
    ("title", "letters"), [("Liar's Dice", "LD"), ("Amazons", "Am"), ("<&> 2048", "20")]
)
def test_initials_make_a_thumbnail(title, letters):
    drawn = thumbnail(Appearance(thumbnail=initials(title)))
    assert ElementTree.fromstring(drawn).findtext("{*}text") == letters


@pytest.mark.parametrize(
    ("kind", "options"),
    [("chess", {}), ("draughts", {}), *(("go", {"size": size}) for size in (9, 13, 19))],
)
def test_every_piece_and_star_of_a_built_in_game_is_declared_and_on_its_board(kind, options):
    game, rng = new_game(kind, options), Random(1)
    position, seen = game.start(rng), set()
    for _ in range(120):
        if game.turn(position) is not None:
            position = game.apply(position, rng.choice(game.legal(position)), rng)
        seen |= {cell["piece"] for cell in game.cells(position).values()}
    assert seen == set(game.appearance.pieces)
    names = {spot["name"] for spot in game.layout(position)["cells"]}
    assert set(getattr(game.appearance.ground, "stars", ())) <= names


def test_every_built_in_game_has_a_tagline():
    assert [kind for kind, rules in installed_games().items() if not rules.tagline] == []


async def test_a_visitor_gets_the_appearance_for_a_games_options(players):
    visitor = await players.anonymous()
    for size, stars in ((9, 5), (19, 9)):
        go = await visitor.call("games.appearance", "go", {"size": size})
        assert (go["declared"], len(go["ground"]["stars"])) == (True, stars)
    assert (await visitor.call("games.appearance", "othello"))["declared"] is False
    with pytest.raises(Invalid, match="Option 'size' of go"):
        await visitor.call("games.appearance", "go", {"size": 10})
