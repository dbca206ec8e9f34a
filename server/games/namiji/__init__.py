"""The pages of the Namiji companion."""

from core.messages import msg
from core.namiji.rules import RULES
from core.namiji.stations import STATIONS
from server.companion import Companion, Tool
from server.games.namiji.scoreboard import scoreboard
from server.games.namiji.teaching import components
from server.games.namiji.totals import totals_view
from server.games.namiji.view import new_view, play_view, rules_view

COMPANION = Companion(
    rules=RULES,
    blurb=msg("Keeps the score for one to five players, and plays the Solo Pack's automatic opponents."),
    view=play_view,
    new_view=new_view,
    pictures={station: f"/static/namiji/icons.svg#{station}" for station in STATIONS},
    tools=(
        Tool("rules", msg("Set-up and rules"), msg("How to set up and play, in short."), rules_view),
        Tool("totals", msg("Final score sheet"), msg("Adds up the final scores of 2 to 5 players."), totals_view),
    ),
    components=components,
    scoreboard=scoreboard,
    bgg_id=275215,
)
