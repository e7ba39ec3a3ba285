import asyncio
from types import SimpleNamespace

import pytest

from hexzones.protocol.errors import Unavailable
from hexzones.service import followers
from hexzones.service.followers import OPENINGS_AT_ONCE, Followers
from tests.rig.players import eventually

HOST = SimpleNamespace(link=None, attempt=lambda work: work)


@pytest.fixture
def opening(monkeypatch):
    """The games that are being opened. They wait for `may_finish`."""
    opening = SimpleNamespace(games=[], may_finish=asyncio.Event())

    async def open_game(link, game_id, as_user):
        opening.games.append(game_id)
        await opening.may_finish.wait()
        return SimpleNamespace(id=game_id, close=lambda: None)

    monkeypatch.setattr(followers.Follower, "open", open_game)
    return opening


async def test_a_sweep_opens_a_few_games_at_once_and_a_new_game_does_not_wait_for_it(opening):
    attended = []

    async def attend(game):
        attended.append(game.id)

    following = Followers(HOST, attend)
    for number in range(1000):
        following.want(str(number), swept=True)
    following.want("new")

    await eventually(lambda: "new" in opening.games)
    assert len(opening.games) == OPENINGS_AT_ONCE + 1
    opening.may_finish.set()
    await eventually(lambda: len(attended) == 1001)


async def test_a_game_is_followed_again_after_an_outage_or_if_wanted_as_it_is_left(opening):
    visits = []

    async def attend(game):
        visits.append(game.id)
        if len(visits) == 1:
            raise Unavailable("Try again.")
        if len(visits) == 2:
            following.want(game.id)

    following = Followers(HOST, attend)
    opening.may_finish.set()
    following.want("game")

    await eventually(lambda: visits == ["game"] * 3)
