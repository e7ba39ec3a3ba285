"""Starts Crossbar, and holds what runs inside it: guards, tuning, presence and the web pages."""
