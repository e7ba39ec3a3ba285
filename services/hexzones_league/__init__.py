"""Leagues, their standings, and ratings."""
