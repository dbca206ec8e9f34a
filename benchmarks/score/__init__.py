"""Scores the reader and the watcher on tables with known answers."""
