"""Reads records of games, and checks them against the rules."""

from hexzones.records.exported import Record, replay_record
from hexzones.records.files import replay_file
from hexzones.records.replayed import BadRecord, Replayed

__all__ = ["BadRecord", "Record", "Replayed", "replay_file", "replay_record"]
