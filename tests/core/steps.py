"""A game as its steps, with no server."""

from core.game import Position
from core.mending import mend, place_correction
from core.past import Past


def played(rules, setup, commands, edition=None, seed=0):
    """Its steps are numbered from 1."""
    blank, events = Position(rules), rules.start(setup, edition, seed)
    game = [Past(1, dict(setup), events, blank, blank.after(events))]
    for step, command in enumerate(commands, 2):
        position = game[-1].later
        events = position.decide(command)
        game.append(Past(step, dict(command), events, position, position.after(events)))
    return game


def correct(game, command, step):
    """The game mended with a correction, numbered `step`. None if that simply runs now."""
    edit = place_correction(game, command)
    return mend(game, [edit], None, iter([step])) if edit else None
