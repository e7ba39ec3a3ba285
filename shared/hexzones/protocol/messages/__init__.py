"""Every reply and event. The JSON Schema and the TypeScript types are generated from these.

A later release may add fields to any of them.
"""
