"""Joins a recount with the frogs that were known, so that each frog keeps its id through the round."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.reading import Doubt, Frog, Reading
from vision.watch.arrivals import is_white
from vision.watch.odds import COMMON
from vision.watch.recount import Recount
from vision.wording import Wording


def joined(known: Reading, recount: Recount, due: Sequence[str], last_id: int) -> Reading:
    """All the frogs in the box, in the order of their throws. New frogs get the ids after `last_id`."""
    counted = recount.reading(due)
    earlier = _matched(recount.released, counted.frogs)
    kept, frogs, ids = list(recount.untouched), list[Frog](), dict[int | None, int | None]({None: None})
    for frog in sorted(counted.frogs, key=lambda frog: frog.colour not in due[:1]):
        old = earlier.get(frog.id)
        if old and frog.hidden and frog.xy and old.xy and math.dist(frog.xy, old.xy) < 0.5:
            kept.append(replace(old, hidden=True))  # It lies where it lay, out of sight.
            continue
        last_id += not old
        ids[frog.id] = old.id if old else last_id
        frogs.append(replace(frog, id=old.id if old else last_id))
    kept_ids = {frog.id for frog in kept}
    doubts = [replace(doubt, frog=ids[doubt.frog]) for doubt in counted.doubts if doubt.frog in ids]
    for doubt in known.doubts:
        if doubt.frog in kept_ids or (doubt.frog is None and doubt.xy and not recount.has_changed(doubt.xy)):
            doubts.append(doubt)
    if not recount.interrupted:
        doubts += _swapped_whites(frogs, recount.released)
    doubts.sort(key=lambda doubt: -sum(doubt.probabilities))
    return replace(counted, frogs=tuple(sorted(kept + frogs, key=lambda frog: frog.id)), doubts=tuple(doubts))


def _matched(old: Sequence[Frog], new: Sequence[Frog]) -> dict[int, Frog]:
    """For the id of each new frog, the old frog that it is. The nearest of one colour are paired first."""
    pairs = [(one, other) for one in old for other in new if one.colour == other.colour]
    matched: dict[int, Frog] = {}
    for one, other in sorted(pairs, key=lambda pair: _distance(*pair)):
        if other.id not in matched and one not in matched.values():
            matched[other.id] = one
    return matched


def _distance(one: Frog, other: Frog) -> float:
    return math.dist(one.xy, other.xy) if one.xy and other.xy else math.inf


def _swapped_whites(recounted: list[Frog], struck: list[Frog]) -> list[Doubt]:
    """Frogs of one team are as good as each other, but each white frog has an owner of its own."""
    whites = [frog for frog in recounted if is_white(frog.colour)]
    if len(whites) != 2 or whites[0].place == whites[1].place:
        return []
    if not any(is_white(frog.colour) for frog in struck):
        return []
    text = Wording("The two white frogs may have changed places. Check whose is whose")
    return [
        Doubt("colour", text, frog.id, frog.xy, ((other.colour, other.place),), (COMMON,))
        for frog, other in zip(whites, whites[::-1], strict=True)
    ]
