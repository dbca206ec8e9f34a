"""The commands of Drills, by subject."""
