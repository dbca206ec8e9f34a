"""What a sensor's report might have been instead, for when its line of the log is changed."""

from collections.abc import Iterator, Mapping
from typing import Any

from core.dialect import Choice, msg
from core.nenuphar.pieces import PLACES, WHITE, Place, place_name
from core.nenuphar.state import State

_FROG_LISTS = {"see": ("new", "changed"), "photo": ("frogs",)}


def alternatives(before: State, command: Mapping[str, Any]) -> Iterator[Choice]:
    for field in _FROG_LISTS.get(command.get("type", ""), ()):
        frogs = command.get(field, [])
        labelled = {
            label: [*frogs[:index], frog | change | {"unsure": None}, *frogs[index + 1 :]]
            for index, frog in enumerate(frogs)
            for label, change in _changes(before, frog, is_alone=len(frogs) == 1)
        }
        yield from (Choice(label, {**command, field: changed}) for label, changed in labelled.items())


def _changes(state: State, frog: Mapping[str, Any], *, is_alone: bool) -> Iterator[tuple[str, dict[str, str]]]:
    was: Place = frog.get("place") or "bottom"
    colour = frog.get("colour")
    for place in (each for each in PLACES if each != was):
        if is_alone or not colour:
            yield msg("It was on {place}", place=place_name(place)), {"place": place}
        else:
            values = {"colour": colour, "place": place_name(place), "old_place": place_name(was)}
            yield msg("A {colour} frog was on {place}, not on {old_place}", **values), {"place": place}
    if is_alone and colour:
        for other in (*(state.players[seat].colour for seat in sorted(state.order)), WHITE):
            if other != colour:
                yield msg("It was a {colour} frog", colour=other), {"colour": other}
