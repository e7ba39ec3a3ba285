"""Who may get a new account. Every way of getting one asks here."""

from hexzones.protocol.errors import Forbidden
from hexzones.protocol.messages.sign_in import RegistrationMode
from hexzones_auth.links import Links

_REFUSALS = {
    "invitation": "A new account needs an invitation. Ask an admin for a link.",
    "closed": "This server takes no new accounts.",
}


class Registration:
    def __init__(self, mode: RegistrationMode, links: Links) -> None:
        self._mode, self._links = mode, links

    async def admit(self, invitation: str | None, newcomer: str) -> None:
        """Raises, or takes a use of the invitation if one is needed.

        `newcomer` is what only one account can have, such as its name, so that a repeat takes no
        second use. The first admin's link opens any server, and is spent elsewhere.
        """
        if self._mode == "open":
            return
        if invitation is not None:
            links = self._links
            link = await links.check(invitation, "invitation", "first_admin", spender=newcomer)
            if link["purpose"] == "first_admin":
                return
            if self._mode == "invitation":
                await links.spend(invitation, "invitation", newcomer)
                return
        raise Forbidden(_REFUSALS[self._mode])
