"""Drills: three throwing exercises for the frogs and pads. They are our own invention."""
