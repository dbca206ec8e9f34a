"""Decides which pieces are frogs, and of which colours, all together: only so many of each were thrown."""

from collections.abc import Mapping

import numpy as np

from vision.arrays import Array
from vision.colours import Palette
from vision.pieces import Piece, colours_of

UNSEEN = 2.0
"""The cost of a thrown frog that does not show. Costs are negative log likelihoods."""
SURPLUS = 7.0
"""The cost of a frog beyond those thrown."""
_CLOSE_CALL = 2.5
"""An answer that costs less than this more than the best is worth a question."""
_USUAL_COLOUR = 2.5
_SUREST = 7.0
_MOST_STATES = 20_000


def tally(palette: Palette, pieces: list[Piece], thrown: Mapping[str, int] | None = None) -> list[list[str | None]]:
    """What each piece could be, the best answer first. None is no frog."""
    names = [*palette.names, None]
    unlike, palest = palette.costs(colours_of(pieces)), palette.greys & (palette.colours.min(1) > 128)
    for piece, row in zip(pieces, unlike, strict=True):
        if piece.size < 0.3 and palest[row.argmin()]:
            # It may be no more than the eyes of a frog of any colour.
            np.minimum(row, row.min() + 2, out=row)
    costs = np.array(list(map(_costs, pieces, unlike))).reshape(-1, len(names))
    counts = None if thrown is None else [max(0, thrown.get(name, 0)) for name in palette.names]
    return [[names[index] for index in row.argsort() if row[index] < _CLOSE_CALL] for row in regrets(costs, counts)]


def _costs(piece: Piece, unlike: Array) -> Array:
    if piece.beneath:
        return np.append(unlike, piece.odds)
    # The colour of a sliver is mixed with its surroundings. However like a frog, a piece needs a frog's colour.
    trust = min(1.0, 0.55 + 1.5 * piece.size)
    return np.append(trust * (unlike - _USUAL_COLOUR), min(piece.odds, 1 + 9 * piece.size, _SUREST))


def regrets(costs: Array, thrown: list[int] | None) -> Array:
    """For each piece and choice, how much worse than the best the whole answer must be with that choice.

    `costs` has a row for each piece: a column for each colour, and a last one for being no frog. The search is exact:
    it runs forwards and backwards over the pieces, and its state is how many of each colour have been used.
    """
    if thrown is None or not len(costs) or np.prod([count + 1.0 for count in thrown]) > _MOST_STATES:
        return np.asarray(costs - costs.min(1, keepdims=True))
    shape = tuple(count + 1 for count in thrown)
    used = np.indices(shape).reshape(len(shape), -1)
    states = np.arange(used.shape[1])
    full = used == np.array(thrown)[:, None]
    strides = np.array([int(np.prod(shape[axis + 1 :])) for axis in range(len(shape))])
    following = np.vstack([states + ~full * strides[:, None], states])
    surplus = np.vstack([full * SURPLUS, np.zeros(len(states))])

    to_end = [UNSEEN * (sum(thrown) - used.sum(0))]
    for row in costs[:0:-1]:
        to_end.append((to_end[-1][following] + surplus + row[:, None]).min(0))
    so_far = np.where(states == 0, 0.0, np.inf)
    totals = np.empty_like(costs)
    for index, row in enumerate(costs):
        steps = so_far + surplus + row[:, None]
        totals[index] = (steps + to_end.pop()[following]).min(1)
        so_far = np.full(len(states), np.inf)
        np.minimum.at(so_far, following.ravel(), steps.ravel())
    return np.asarray(totals - totals.min())
