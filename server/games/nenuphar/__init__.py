"""The pages of Nenuphar Jazz."""

from core.messages import msg
from core.nenuphar.rules import RULES
from server.companion import Companion, Tool
from server.games.nenuphar.new_game import new_view
from server.games.nenuphar.scoreboard import scoreboard
from server.games.nenuphar.sensors import THROWS
from server.games.nenuphar.teaching import components
from server.games.nenuphar.view import play_view

COMPANION = Companion(
    RULES,
    blurb=msg(
        "A referee for the frogs: it counts the pads, says who picks, and keeps the score. With or without a camera."
    ),
    view=play_view,
    new_view=new_view,
    throws=THROWS,
    scoreboard=scoreboard,
    components=components,
    tools=(Tool("guide", msg("The rules on one page"), msg("A short guide to a round")),),
)
