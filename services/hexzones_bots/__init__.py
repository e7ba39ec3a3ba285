"""The computer opponents: ordinary players, who store nothing."""
