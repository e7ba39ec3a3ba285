"""Reports of a user or a chat line. A report points at the chat, which stays in its game."""

import hashlib
from collections.abc import Mapping

from hexzones.protocol import limits, times
from hexzones.protocol.admin_requests import CloseReport, ListReports, MakeReport
from hexzones.protocol.errors import Full, Invalid, NotFound
from hexzones.protocol.messages import admin
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Excerpt
from hexzones.protocol.requests import ById
from hexzones.protocol.users import User, find_computer
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones_auth.moderation.access import By
from hexzones_auth.moderation.documents import StoredReport
from hexzones_auth.moderation.log import Log, users_by_id
from hexzones_auth.moderation.store import ModerationStore
from hexzones_auth.moderation.users import existing_user


class Reports:
    def __init__(self, host: Host, store: ModerationStore) -> None:
        self._host, self._store, self._log = host, store, Log(store)

    async def make(self, caller: Caller, request: MakeReport) -> Empty:
        if request.user == caller.user or find_computer(request.user):
            raise Invalid("You can report only another person.", field="user")
        if request.line is not None and request.game is None:
            raise Invalid("A chat line needs its 'game'.", field="game")
        report = _new_report(caller.user, request)
        if await self._store.report(report["_id"]):
            return {}
        self._host.limiter.spend(rates.REPORTS, caller.user)
        self._host.limiter.spend(rates.REPORTS_FROM_ADDRESS, await self._host.gate.address(caller))
        if await self._store.count_open_reports(caller.user) >= limits.OPEN_REPORTS:
            raise Full(f"{limits.OPEN_REPORTS} of your reports are still waiting for an admin.")
        if request.game is not None:
            chat = (await self._chat(report, reader=caller.user))["lines"]
            if request.line is not None and not any(line["reported"] for line in chat):
                raise NotFound("That user wrote no such line in this game.", field="line")
        await existing_user(self._store, request.user)
        await self._store.add_report(report)
        return {}

    async def page(self, by: By, request: ListReports) -> admin.Reports:
        stored, following = await self._store.reports(request.closed, request.after)
        users = await users_by_id(self._store, (i for r in stored for i in (r["user"], r["by"])))
        return {"reports": [_view(report, users) for report in stored], "next": following}

    async def with_chat(self, by: By, request: ById) -> admin.ReportWithChat:
        report = await self._find(request.id)
        chat = await self._chat(report)
        return {**await self._one(report), "chat": chat["lines"], "watchable": chat["watchable"]}

    async def close(self, by: By, request: CloseReport) -> admin.Report:
        report = await self._find(request.id)
        if await self._store.close_report(request.id, request.on):
            await self._log.add(by, "close" if request.on else "reopen", report["user"], request.id)
        return await self._one(report | {"closed": request.on})

    async def _find(self, report_id: str) -> StoredReport:
        report = await self._store.report(report_id)
        if report is None:
            raise NotFound("There is no report with that id.")
        return report

    async def _one(self, report: StoredReport) -> admin.Report:
        return _view(report, await users_by_id(self._store, (report["user"], report["by"])))

    async def _chat(self, report: StoredReport, reader: str | None = None) -> Excerpt:
        """The worker refuses a `reader` who may not see the game."""
        if report["game"] is None:
            return {"lines": [], "watchable": False}
        return await self._host.link.call(
            "internal.games.chat", report["game"], report["user"], report["line"], asUser=reader
        )


def _new_report(by: str, request: MakeReport) -> StoredReport:
    """The same words on the same day are the same report, which makes the call safe to repeat."""
    now = times.now()
    said = f"{by} {now.date()} {request.model_dump_json()}"
    return {
        "_id": hashlib.sha256(said.encode()).hexdigest()[:32],
        "v": FORMAT,
        "user": request.user,
        "by": by,
        "reason": request.reason,
        "note": request.note.strip(),
        "game": request.game,
        "line": request.line,
        "closed": False,
        "createdAt": now,
    }


def _view(report: StoredReport, users: Mapping[str, User]) -> admin.Report:
    return {
        "id": report["_id"],
        "user": users[report["user"]],
        "by": users[report["by"]],
        "reason": report["reason"],
        "note": report["note"],
        "game": report["game"],
        "closed": report["closed"],
        "createdAt": times.iso(report["createdAt"]),
    }
