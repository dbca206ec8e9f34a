"""Random copies of the game, rendered quickly, with their answers."""
