"""The whole class, from a download to bots that are ready to play."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from pathlib import Path

from hexzones.bot.faults import BadBot
from hexzones.marking import unpacking
from hexzones.marking.contestant import Contestant
from hexzones.marking.log import Log
from hexzones.marking.results import Entry, Results
from hexzones.marking.sandbox import Sandbox
from hexzones.marking.submissions import Submission


@dataclass
class Student:
    entry: Entry
    log: Log
    bot: Contestant | None = None
    trouble: str = ""
    """Why there is no bot."""


def gather_field(
    submissions: list[Submission], results: Results, sandbox: Sandbox | None
) -> list[Student]:
    """Copies each submission, and works out how to build it. None of it is run."""
    students = []
    logs = results.logs_for(submission.name for submission in submissions)
    for number, (submission, log) in enumerate(zip(submissions, logs, strict=True)):
        folder = Path(results.unpacked, "submissions", str(number))
        entry = Entry(name=submission.name, site_id=submission.id, source=submission.source)
        students.append(student := Student(entry, log))
        try:
            unpacking.unpack(submission.parts, folder)
            entry.digest = unpacking.digest(folder)
            student.bot = Contestant(folder, results.builds / str(number), sandbox, log)
        except unpacking.Refused as refusal:
            entry.forfeit, student.trouble = "refused", str(refusal)
        except BadBot as failure:
            entry.forfeit, student.trouble = "build", str(failure)
    return students


async def build_field(students: list[Student], jobs: int, tell: Callable[[Student], None]) -> None:
    """Whoever cannot be built or loaded gets a `forfeit`."""
    waiting = iter(students)

    async def build() -> None:
        for student in waiting:
            student.log.file.write_bytes(b"")
            if bot := student.bot:
                try:
                    async with bot:
                        await bot.prepare()
                except BadBot as failure:
                    student.entry.forfeit, student.trouble = bot.cause_of(failure), str(failure)
            cause = student.entry.forfeit
            verdict = f"forfeits every game ({cause})" if cause else "is entered"
            student.log.write(f"{student.entry.source} {verdict}.", student.trouble)
            tell(student)

    await together(build() for _ in range(jobs))


async def together(work: Iterable[Coroutine[None, None, None]]) -> None:
    """If one fails, the others are stopped and its error is raised."""
    try:
        async with asyncio.TaskGroup() as tasks:
            for each in work:
                tasks.create_task(each)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
