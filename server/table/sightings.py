"""A camera's reading in a game's terms: lower-case colours, and coordinates that hold at any resolution."""

from typing import Any, cast

from pydantic import Field

from core.messages import as_message, msg
from core.names import LONGEST_NAME, tidy
from core.outlines import Point
from core.sensed import UNSTATED_DOUBT, BoxLayout, Pad, Place, SeenDoubt, SeenFrog
from vision.belief import Belief
from vision.reading import Doubt, Frog, Image, Reading

WIDTH = 1000
"""A game's coordinates are in thousandths of the picture's width."""

_OUTLINE_POINTS = 24
_MOST_ANSWERS = 24


class SensorDoubt(SeenDoubt):
    kind: str = ""
    belief: Belief = Field(default={}, exclude=True)
    """For a frog that may be missing from the reading: the probability of each answer, and of NO_FROG."""


class Sighting(SeenFrog):
    """A frog as the game will be told of it, with the camera's belief for the scale to update."""

    unsure: SensorDoubt | None = None
    belief: Belief = Field(default={}, exclude=True)


NO_FROG = ("", None)


def team_colour(calibrated: str) -> str:
    """A profile's colour as a game spells it. Profiles may have capitals and longer names."""
    return tidy(calibrated).lower()[:LONGEST_NAME].strip()


def layout_of(reading: Reading, picture: Image) -> BoxLayout:
    scale = WIDTH / picture.shape[1]
    pads = {
        cast(Pad, pad.name): [
            _scaled(xy, picture) for xy in pad.outline[:: max(1, len(pad.outline) // _OUTLINE_POINTS)]
        ]
        for pad in reading.pads
    }
    return BoxLayout(
        height=round(picture.shape[0] * scale, 1),
        frog_radius=round(float(reading.frog_radius) * scale, 1),
        pads=pads,
        box=[_scaled(xy, picture) for xy in reading.box],
    )


def frogs_of(reading: Reading, picture: Image, prefix: str) -> dict[str, Sighting]:
    """By key, in the order of their throws."""
    sightings = []
    for frog in sorted(reading.frogs, key=lambda frog: frog.id):
        doubts = [doubt for doubt in reading.doubts if doubt.frog == frog.id]
        sightings.append(
            Sighting(
                key=f"{prefix}-{frog.id}",
                colour=team_colour(frog.colour),
                place=cast(Place, frog.place),
                xy=frog.xy and _scaled(frog.xy, picture),
                hidden=frog.hidden,
                unsure=_as_one(doubts, picture) if doubts else None,
                paint=frog.paint,
                belief=_belief(frog, doubts),
            )
        )
    return {sighting.key: sighting for sighting in sightings}


def other_doubts(reading: Reading, picture: Image) -> list[SensorDoubt]:
    """The reading's doubts that are about none of its frogs."""
    doubts = [doubt for doubt in reading.doubts if doubt.frog is None]
    return [_as_one([doubt], picture).model_copy(update={"belief": _belief(None, [doubt])}) for doubt in doubts]


def _scaled(xy: Point, picture: Image) -> Point:
    scale = WIDTH / picture.shape[1]
    return round(float(xy[0]) * scale, 1), round(float(xy[1]) * scale, 1)


def _as_one(doubts: list[Doubt], picture: Image) -> SensorDoubt:
    """One question for a frog: the first doubt's words, with the answers of all."""
    first = doubts[0]
    answers: dict[tuple[str | None, Any], None]
    answers = dict.fromkeys((team_colour(colour), place) for doubt in doubts for colour, place in doubt.could_be)
    text = as_message(first.text)
    return SensorDoubt(
        kind=first.reason,
        text=text if first.text.endswith((".", "?")) else msg("{doubt}.", doubt=text),
        xy=first.xy and _scaled(first.xy, picture),
        could_be=[*answers][:_MOST_ANSWERS],
        probabilities=[round(min(probability, 1), 4) for probability in first.probabilities[:_MOST_ANSWERS]],
        pads=cast(tuple[Pad, Pad], first.pads) or None,
    )


def _belief(frog: Frog | None, doubts: list[Doubt]) -> Belief:
    """The frog's own belief, completed by any answers that only its doubts name."""
    weights = {(team_colour(colour), place): p for (colour, place), p in frog.belief.items()} if frog else {}
    for doubt in doubts:
        shares = doubt.probabilities or [UNSTATED_DOUBT / len(doubt.could_be) for _ in doubt.could_be]
        for (colour, place), share in zip(doubt.could_be, shares, strict=False):
            weights.setdefault((team_colour(colour), place), share)
    counted = (team_colour(frog.colour), frog.place) if frog else NO_FROG
    weights.setdefault(counted, max(1 - sum(weights.values()), UNSTATED_DOUBT))
    return {answer: weight / sum(weights.values()) for answer, weight in weights.items()}
