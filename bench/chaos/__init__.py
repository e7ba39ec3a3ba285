"""Plays games while parts of the server are killed and frozen, then audits what was stored."""
