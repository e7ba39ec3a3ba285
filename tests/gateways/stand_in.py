"""A gateway's host without a server, for settings and orders of events that no server can give."""

import asyncio
from types import SimpleNamespace

from hexzones.service.calls import Gate
from hexzones.service.rates import Limiter
from hexzones.service.settings import Settings
from hexzones.service.users import Profile


class StandIn:
    """`answer(procedure, **arguments)` stands for all the services."""

    def __init__(self, answer=None, **settings):
        self.settings = Settings.model_construct(**settings)
        self.limiter = Limiter(enabled=self.settings.rate_limits)
        self.link, self.users = SimpleNamespace(call=answer), SimpleNamespace(get=self._profile)
        self.gate = Gate(self.link, self.users)
        self.chores, self.tasks = [], []

    def every(self, seconds, chore):
        self.chores.append(chore)

    def spawn(self, work):
        self.tasks.append(asyncio.create_task(work))

    async def attempt(self, work):
        await work
        return True

    async def _profile(self, user_id):
        return Profile({"id": user_id, "username": user_id, "guest": True})


async def settled():
    """Lets the tasks that wait only for each other get as far as they can."""
    for _ in range(50):
        await asyncio.sleep(0)
