"""The pages of Drills."""

from core.drills.rules import RULES
from core.messages import msg
from server.companion import Companion
from server.games.drills.scoreboard import personal_bests, scoreboard
from server.games.drills.sensors import THROWS
from server.games.drills.view import new_view, play_view

COMPANION = Companion(
    RULES,
    blurb=msg(
        "Three short throwing games for your frogs and pads, alone or together. They are Swampside's own invention."
    ),
    view=play_view,
    new_view=new_view,
    throws=THROWS,
    scoreboard=scoreboard,
    bests=personal_bests,
)
