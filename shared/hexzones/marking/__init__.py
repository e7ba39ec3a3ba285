"""Plays a league among a folder of submissions, each in a sandbox: `hexzones league run`."""
