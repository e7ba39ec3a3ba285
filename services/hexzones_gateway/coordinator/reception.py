"""Signs a connection in to a league, as a player, an admin or a viewer."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from hexzones.client.scoreboard import League
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, WrongPassword
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying
from hexzones.service.rates import Rate
from hexzones_gateway.acting import Actors
from hexzones_gateway.coordinator.messages import SignIn
from hexzones_gateway.coordinator.names import Names
from hexzones_gateway.coordinator.tournament import Tournament
from hexzones_gateway.coordinator.transport import Connection
from hexzones_gateway.following import wait_at_most

SIGN_INS = Rate("sign-ins from one address", 1000, 600)

_LEAVING_SECONDS = 20


class Reception:
    def __init__(self, host: Host, actors: Actors) -> None:
        self.host, self._actors = host, actors
        self.is_closing = False
        """The gateway is stopping, so a connection that ends is not a bot that leaves."""
        self._names = Names(host)
        self._tournaments: dict[str, Tournament] = {}

    async def find(self, number: int, address: str) -> League:
        self.host.limiter.spend(SIGN_INS, address)
        with suppress(Invalid):
            return await self.host.link.call("league.find", number=number)
        raise NotFound(f"There is no league number {number}.")

    @contextmanager
    def attend(
        self, league: League, connection: Connection, *, viewer: bool = False
    ) -> Iterator[None]:
        if league["id"] not in self._tournaments:
            self._tournaments[league["id"]] = Tournament(self.host, league)
        tournament = self._tournaments[league["id"]]
        try:
            with tournament.attended_by(connection, viewer=viewer):
                yield
        finally:
            if not tournament.is_attended:
                del self._tournaments[league["id"]]

    @asynccontextmanager
    async def enter(self, league: League, request: SignIn, address: str) -> AsyncIterator[str]:
        """Gives the bot's user id. If it leaves before the start, it is dropped."""
        name, password, code = request.user_name, request.user_password, None
        key = f"{league['id']} {name}"
        if password and (listed := await self._name_on_roster(league, password)):
            name, key, password, code = listed, f"{league['id']}/{listed}", None, password
        actor = await self._actors.ensure("coordinator", key, name, address)
        is_new = all(row["user"]["id"] != actor.id for row in league["standings"])
        may_lock = is_new or league["status"] == "waiting"
        holding = self._names.hold(actor.id, password, address, may_lock=may_lock)
        async with holding as mark_leaving, actor.online():
            try:
                try:
                    await actor.call(uris.league(league["id"], "join"), code=code, brief=True)
                except Forbidden as error:
                    raise Invalid(str(error)) from None  # The original's 400.
                yield actor.id
            finally:
                if not self.is_closing:
                    mark_leaving()
                    withdraw = uris.league(league["id"], "withdraw")
                    leaving = keep_trying(lambda: actor.call(withdraw, ifWaiting=True))
                    await wait_at_most(_LEAVING_SECONDS, leaving)

    async def _name_on_roster(self, league: League, code: str) -> str | None:
        if league["roster"]:
            with suppress(WrongPassword, Invalid):
                procedure = uris.league(league["id"], "invitation")
                return (await self.host.link.call(procedure, code=code))["name"]
        return None
