"""A rating for each account in each kind of game."""
