"""The `hexzones` command. A command imports what it needs when it runs, to start quickly."""
