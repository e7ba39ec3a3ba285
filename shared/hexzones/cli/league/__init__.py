"""`hexzones league`: for a league's organiser."""

import typer

from hexzones.cli.league import commands, organising, paperwork, run

app = typer.Typer(no_args_is_help=True, help="Create, start and follow leagues.")
app.command()(commands.create)
app.command()(run.run)
app.command()(paperwork.roster)
app.command()(commands.start)
app.command("next")(organising.next_round)
app.command()(organising.pause)
app.command()(organising.resume)
app.command()(commands.standings)
app.command()(commands.watch)
app.command()(organising.games)
app.command()(organising.correct)
app.command()(paperwork.export)
app.command()(commands.reset)
app.command()(organising.delete)
