"""`hexzones admin`: for whoever holds the server's secrets."""

import typer

from hexzones.cli.admin import backups, cluster, games, users

app = typer.Typer(no_args_is_help=True, help="Look after a server's users, games and data.")
app.command("games")(games.list_games)
app.command()(games.end)
app.command("users")(users.list_users)
app.command()(users.first)
app.command()(users.ban)
app.command()(users.unban)
app.command()(users.delete)
app.command()(users.password)
app.command()(users.promote)
app.command()(users.demote)
app.command()(users.credential)
app.command()(users.revoke)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(cluster.replica_set)
app.command()(cluster.shard)
