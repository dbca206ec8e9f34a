"""The doubts that only video can raise, in the players' words."""

from dataclasses import replace

from vision.reading import BOTTOM, Doubt, Frog, Point, Reading
from vision.watch.masks import depth_inside

_UNEXPLAINED = "Something"


def places_near(scene: Reading, xy: Point, radii: float = 1.0) -> list[str]:
    """Where a frog at this point could lie."""
    pads = [pad.name for pad in scene.pads if depth_inside(pad.outline, xy) > -radii * scene.frog_radius]
    return [*pads, BOTTOM]


def flew_in(frog: Frog, places: list[str]) -> Doubt:
    seen = "is hidden" if frog.hidden else "can hardly be seen"
    return Doubt("covered", f"{_a(frog.colour)} frog flew in and {seen}", could_be=_others(frog, places))


def lost_from_sight(frog: Frog, assumed: str, places: list[str]) -> Doubt:
    text = f"The {frog.colour} frog that lay on {_name(frog.place)} can no longer be seen"
    return Doubt("covered", text, could_be=_others(replace(frog, place=assumed), places))


def second_thoughts(frog: Frog, other: Frog) -> Doubt:
    if frog.colour != other.colour:
        text = f"The {frog.colour} frog on {_name(frog.place)} could be {other.colour}"
        return Doubt("colour", text, could_be=((other.colour, frog.place),))
    text = f"The {frog.colour} frog may lie on {_name(frog.place)} or on {_name(other.place)}"
    return Doubt("edge", text, could_be=((frog.colour, other.place),))


def one_of_several(frog: Frog) -> Doubt:
    text = f"More than one frog seems to have landed at once. Check the {frog.colour} one on {_name(frog.place)}"
    return Doubt("count", text, could_be=((frog.colour, None),))


def not_settled(frog: Frog, places: list[str]) -> Doubt:
    text = f"A hand came before the {frog.colour} frog had settled"
    return Doubt("edge", text, could_be=_others(frog, places)[:-1])


def uncounted(colour: str, xy: Point | None, places: list[str]) -> Doubt:
    text = f"{_a(colour)} frog that is not counted may lie on {_name(places[0])}"
    return Doubt("count", text, None, xy, tuple((colour, place) for place in places))


def uncounted_frog(frog: Frog) -> Doubt:
    return uncounted(frog.colour, frog.xy, [frog.place])


def unexplained(colour: str, xy: Point, places: list[str]) -> Doubt:
    return replace(uncounted(colour, xy, places), text=f"{_UNEXPLAINED} {colour} has appeared on {_name(places[0])}")


def is_unexplained(doubt: Doubt) -> bool:
    """Such a doubt is about a moment that has passed, so no later reading raises it again."""
    return doubt.text.startswith(_UNEXPLAINED)


def _others(frog: Frog, places: list[str]) -> tuple[tuple[str, str | None], ...]:
    return tuple((frog.colour, place) for place in (*dict.fromkeys(places), None) if place != frog.place)


def _name(place: str) -> str:
    return "the bottom" if place == BOTTOM else f"the {place} pad"


def _a(colour: str) -> str:
    return f"{'An' if colour[:1] in 'aeiou' else 'A'} {colour}"
