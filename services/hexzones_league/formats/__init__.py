"""Who plays whom in a league, and who is ahead. Pure."""
