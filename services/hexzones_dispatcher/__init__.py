"""Rooms, invitations, quick match, rematch, presence leases and sweeping."""
