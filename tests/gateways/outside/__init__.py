"""Clients of the older protocols. They import nothing of Hexzones, and keep the rules themselves,
so that they know what every message must hold."""
