"""The money, coal and knowledge tracks. A marker is stored by its step, and its value is read when needed."""

from core.errors import MissingValue
from core.nippon import components as c
from core.nippon.printed import BLANK, step_key
from core.nippon.state import Game, Player
from core.words import counted


def value(game: Game, player: Player, track: c.Track) -> int:
    """What the marker is worth, in yen for the money track. Between numbers it counts as the one below."""
    step = min(player.steps[track], game.known(f"track.{track}.length") or player.steps[track])
    while (shown := game.need(step_key(track, step))) == BLANK:
        step -= 1
    return int(shown) * (1000 if track == "money" else 1)


def known_value(game: Game, player: Player, track: c.Track) -> int | None:
    try:
        return value(game, player, track)
    except MissingValue:
        return None


def room(game: Game, player: Player, track: c.Track) -> int:
    """The steps above the marker."""
    return max(0, int(game.need(f"track.{track}.length")) - player.steps[track])


def raise_marker(game: Game, player: Player, track: c.Track, steps: int) -> str:
    """Steps past the top are lost. Returns the words for the log."""
    taken = min(steps, room(game, player, track))
    player.steps[track] += taken
    lost = f" ({steps - taken} lost at the top)" if taken < steps else ""
    return f"raises the {track} marker {counted(taken, 'step')}{lost}"
