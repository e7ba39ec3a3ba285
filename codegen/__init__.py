"""Writes what follows from `hexzones.protocol.api`: a JSON Schema, TypeScript, and overloads."""
