"""The pages of the Namiji companion."""

from core.namiji.rules import RULES
from server.companion import Companion, Tool
from server.games.namiji.totals import totals_view
from server.games.namiji.view import new_view, play_view

COMPANION = Companion(
    rules=RULES,
    blurb="Runs the Solo Pack's Automas and keeps the score, for one to five players.",
    view=play_view,
    new_view=new_view,
    tools=(Tool("totals", "Final score sheet", "Adds up the final scores of 2 to 5 players.", totals_view),),
)
