from typing import Annotated

import typer

from hexzones.service.settings import SERVICES


def run(
    service: Annotated[str, typer.Argument(help=f"One of router, {', '.join(SERVICES)}.")],
    others: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SERVICE]...", help="More services for the same process."),
    ] = None,
) -> None:
    """Run the router, or services, in one process that HEXZONES_* variables set up."""
    from hexzones.service.run import run

    run([service, *(others or ())])
