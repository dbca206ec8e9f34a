"""The odds and distances that the video's evidence is weighed with.

What the pictures say is fitted, in vision/odds.py. These odds describe how people play, and there is no footage of the
game to fit them to. So they come in only four grades.
"""

LIKELY = 5.0
COMMON = 0.2
RARE = 0.03
FLUKE = 0.003

SAME_SPOT_RADII = 0.6
"""In frogs' radii: a frog, a pad or the box that is no further than this from where it was has not moved."""
BOUNCE_RADII = 3.5
"""How far a frog may end from where it was last seen."""
HANDFUL_OF_FROGS = 3
"""When this many frogs come or go at once, it was no single throw."""
