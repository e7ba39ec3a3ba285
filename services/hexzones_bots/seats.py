"""Keeps one opponent playing in each seat that a computer holds, while its game needs one."""

from hexzones.client import Follower
from hexzones.protocol import uris
from hexzones.protocol.messages.internal import AwakeGame
from hexzones.protocol.users import computer_level
from hexzones.service.followers import Followers
from hexzones.service.host import Host
from hexzones_bots.opponent import Opponent
from hexzones_bots.pool import Pool


class Seats:
    def __init__(self, host: Host, pool: Pool) -> None:
        self._host, self._pool = host, pool
        self._followers = Followers(host, self._play)

    async def watch(self) -> None:
        await self._host.link.subscribe(uris.GAME_AWAKE, self._take)
        self._host.every(self._host.settings.sweep_seconds, self._sweep)

    async def _sweep(self) -> None:
        awake = await self._host.link.call("internal.games.awake", withComputers=True)
        for game in awake["games"]:
            self._take(game, swept=True)

    def _take(self, game: AwakeGame, *, swept: bool = False) -> None:
        for computer in game["computers"]:
            self._followers.want(game["id"], as_user=computer, swept=swept)

    async def _play(self, game: Follower) -> None:
        assert game.seat is not None
        level = computer_level(game.state["players"][game.seat]["id"])
        await Opponent(game, str(level), self._pool).play()
