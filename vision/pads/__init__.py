"""Stage 3: where each pad lies, and which one it is."""
