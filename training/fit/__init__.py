"""Fits the models of vision/odds.py."""
