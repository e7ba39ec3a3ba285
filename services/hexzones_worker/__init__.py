"""Live games: moves, clocks and the move log."""
