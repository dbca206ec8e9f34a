"""Stage 2: what each pixel of the top view shows."""
