from collections import Counter

from hexzones.games import chance
from tests.games.playing import played, seen


def test_a_stored_seed_keeps_giving_the_same_dice_and_map():
    match, rolls = played("hexammon", seed="stored"), []
    for _ in range(20):
        rolls.append(seen(match, "info")["roll"])
        match = match.play(seen(match, "legal")[0])
    assert "".join(map(str, rolls)) == "55555155555224444222"
    tiles = played("hexzones", seed="stored", map="random", tiles=6, rounds=3).position.map.tiles
    assert tiles == ((-1, 0), (-1, 1), (0, 0), (1, -2), (1, -1), (2, -2))


def test_each_face_comes_up_about_as_often():
    faces = Counter(chance("seed", step).randrange(6) for step in range(6000))
    assert all(900 < faces[face] < 1100 for face in range(6))
