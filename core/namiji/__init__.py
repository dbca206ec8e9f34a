"""Namiji and its Solo Pack: the Automas' procedure, the boats on the route, and everyone's score."""
