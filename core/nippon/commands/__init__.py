"""What the players can ask for."""
