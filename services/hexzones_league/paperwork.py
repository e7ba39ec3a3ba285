"""What goes in and out of a league as a file: its roster, its table and its report."""

from base64 import b64decode
from contextlib import suppress

from hexzones.protocol.errors import Forbidden, Invalid
from hexzones.protocol.league_requests import Export, SetRoster
from hexzones.protocol.messages.leagues import LeagueFile, Roster, RosterRow
from hexzones.records.sheets import csv_text, for_excel, table_rows
from hexzones.records.text import decoded
from hexzones.service.calls import Caller
from hexzones_league import entering, views
from hexzones_league.editor import Editor
from hexzones_league.formats import trf
from hexzones_league.league import League
from hexzones_league.organiser import Organiser
from hexzones_league.roster_text import read_roster
from hexzones_league.views import Views


class Paperwork:
    def __init__(self, editor: Editor, organiser: Organiser, views: Views) -> None:
        self._editor, self._authorize, self._views = editor, organiser.authorize, views

    async def roster(self, league_id: str, caller: Caller, request: SetRoster) -> Roster:
        await self._authorize(league_id, caller, request.secret)
        text = _text_of(request)
        rows = None if text is None else read_roster(text)
        league = await self._editor.change(
            league_id, lambda x: entering.with_roster(x, rows, request.closed)
        )
        return views.roster(league)

    async def export(self, league_id: str, caller: Caller, request: Export) -> LeagueFile:
        """Anyone may have the files, but only an organiser's tell of the roster."""
        league, roster = await self._editor.find(league_id), list[RosterRow]()
        with suppress(Forbidden):
            league = await self._authorize(league_id, caller, request.secret)
            roster = views.roster(league)["rows"]
        name = f"league-{league.number}"
        if request.what == "trf":
            return {"name": f"{name}.trf", "mediaType": "text/plain", "text": _trf(league, roster)}
        text = for_excel(csv_text(table_rows(self._views.league(league), roster)))
        return {"name": f"{name}.csv", "mediaType": "text/csv", "text": text}


def _text_of(request: SetRoster) -> str | None:
    if request.file is None:
        return request.text
    if request.text is not None:
        raise Invalid("Give 'text' or 'file', and not both.", field="file")
    try:
        content = b64decode(request.file, validate=True)
    except ValueError:
        raise Invalid("'file' must be in base64.", field="file") from None
    return decoded(content)


def _trf(league: League, roster: list[RosterRow]) -> str:
    if league.format != "swiss":
        raise Invalid("Only a Swiss has a tournament report file.", field="what")
    ids = {row["user"]: row["id"] for row in roster}
    names = [trf.Named(e.user["username"], ids.get(e.user["id"])) for e in league.entrants]
    return trf.report(league.rules, league.name, league.created_at, names)
