"""Hexzones: rules, protocol and client for a board game server that never loses a move."""
