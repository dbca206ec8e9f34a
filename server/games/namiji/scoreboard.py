"""What the big screen and the ending say under each player's name."""

from core.game import Position
from core.messages import msg
from core.namiji.state import HARBOUR, START, Player, State
from core.namiji.stations import CATEGORIES, NAMES, point_count
from server.show.scoreboard import Lane, Scoreboard


def scoreboard(position: Position[State]) -> Scoreboard:
    state = position.state
    return Scoreboard(tuple(Lane(_whereabouts(state, player), honour=_best(player)) for player in state.players))


def _whereabouts(state: State, boat: Player) -> str:
    if boat.at == HARBOUR and state.harbour == "port":
        return msg("{nth:ordinal} boat home", nth=boat.slot)
    if boat.at == HARBOUR:
        return msg("Dock, {nth:ordinal} slot", nth=boat.slot)
    if boat.at == START:
        return "" if state.mode == "sheet" else msg("Start of the leg")
    return msg("Space {n}, {station}", n=boat.at, station=NAMES[state.course[boat.at - 1]]) if state.course else ""


def _best(player: Player) -> str:
    sources = [(points, CATEGORIES[category]) for category, points in player.ledger.items()]
    sources += [(sum(numbers), NAMES[station]) for station, numbers in player.climbed.items()]
    points, source = max(sources, default=(0, ""))
    return msg("Best: {source}, {points}", source=source, points=point_count(points)) if points > 0 else ""
