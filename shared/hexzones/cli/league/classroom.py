"""`hexzones serve --tid`: a server with one league waiting, by the league coordinator's flags."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexzones.cli.league import printing
from hexzones.cli.options import Kind as Kind
from hexzones.cli.options import LeagueSecret as LeagueSecret
from hexzones.cli.options import Rrt as Rrt
from hexzones.cli.options import Tid as Tid
from hexzones.protocol import limits
from hexzones.service.errors import StartError

if TYPE_CHECKING:
    from hexzones.service.settings import Settings

_COORDINATOR_KINDS = {"dotsAndBoxes": "dots"}
_PATIENCE_SECONDS = 30


def kind_of(game: str) -> str:
    return _COORDINATOR_KINDS.get(game, game)


@dataclass(frozen=True)
class Classroom:
    number: int
    rounds: int | None
    kind: str | None
    secret: str | None

    @classmethod
    def from_flags(
        cls, tid: int | None, rrt: int | None, game: str | None, secret: str | None
    ) -> "Classroom | None":
        """Refuses bad flags before anything is started."""
        if tid is None:
            if rrt is not None or game is not None:
                raise StartError("--rrt and --game describe a league; give its number with --tid.")
            return None
        if not 1 <= tid <= limits.LEAGUE_NUMBER:
            raise StartError(f"--tid takes a number from 1 to {limits.LEAGUE_NUMBER}.")
        if rrt is not None and not 1 <= rrt <= limits.LEAGUE_ROUNDS:
            raise StartError(f"--rrt takes a number from 1 to {limits.LEAGUE_ROUNDS}.")
        if secret is not None and not 1 <= len(secret) <= limits.PASSWORD:
            raise StartError(f"--league-secret takes 1 to {limits.PASSWORD} characters.")
        if game is not None:
            from hexzones.service.rules import rules_for

            if (seats := rules_for(kind_of(game), {}).seats) != 2:
                raise StartError(f"A league is for games of two, and {game} has {seats} seats.")
        return cls(tid, rrt, game and kind_of(game), secret)

    def adjusted(self, settings: "Settings") -> "Settings":
        """As the coordinator, it listens on the LAN, and `--port` may name the bots' usual port."""
        if "league" not in settings.services:
            raise StartError("--tid needs the service league, which HEXZONES_SERVICES leaves out.")
        changes: dict[str, object] = {}
        if "host" not in settings.model_fields_set:
            changes["host"] = "0.0.0.0"
        if settings.port == settings.gateway_port and (
            "gateway_port" not in settings.model_fields_set
        ):
            changes["gateway_port"] = settings.port + 1
        return settings.model_copy(update=changes)

    async def open(self, settings: "Settings") -> None:
        from hexzones.cli.launcher.network import players_url
        from hexzones.service.host import service_link
        from hexzones.service.kit import build_wheel

        async with service_link(settings, "", patience=_PATIENCE_SECONDS) as link:
            league = await link.call(
                "internal.league.ensure",
                number=self.number,
                kind=self.kind,
                rounds=self.rounds,
                secret=self.secret,
            )
        print(printing.invitation(league, players_url(settings), build_wheel().name), flush=True)
        if settings.host == "0.0.0.0":
            print(
                "Listening on the LAN: anyone on this network can connect. "
                "--host 127.0.0.1 keeps it to this machine.",
                flush=True,
            )
