"""Renders random tables, and trains the network in vision/ on them. See docs/vision.md."""
