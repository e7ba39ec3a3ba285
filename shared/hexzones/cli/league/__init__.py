"""`hexzones league`: for a league's organiser."""

import typer

from hexzones.cli.league import commands, run

app = typer.Typer(no_args_is_help=True, help="Create, start and follow leagues.")
app.command()(commands.create)
app.command()(run.run)
app.command()(commands.start)
app.command()(commands.standings)
app.command()(commands.watch)
app.command()(commands.reset)
