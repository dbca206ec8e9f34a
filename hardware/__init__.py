"""Cameras, photos and scales, real and simulated."""
