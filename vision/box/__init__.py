"""Stage 1: where the box is in the picture, and how its floor lines up with a picture without frogs."""
