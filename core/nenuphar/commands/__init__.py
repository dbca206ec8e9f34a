"""What players and sensors can ask for."""
