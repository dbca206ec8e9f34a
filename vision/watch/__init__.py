"""Follows a round on video: rests and hands, flights, and each frog from throw to throw."""
