"""A camera's reading in the game's terms."""

from core.nenuphar.commands.sensors import Sighting, Unsure
from core.nenuphar.state import Point, Scene
from vision.reading import Doubt, Image, Reading

WIDTH = 1000
"""The game measures in thousandths of the picture's width."""


def in_game_units(xy: Point | None, picture: Image) -> Point | None:
    scale = WIDTH / picture.shape[1]
    return xy and (round(float(xy[0]) * scale, 1), round(float(xy[1]) * scale, 1))


def scene_of(reading: Reading, picture: Image) -> Scene:
    scale = WIDTH / picture.shape[1]
    pads = {
        pad.name: [in_game_units(xy, picture) for xy in pad.outline[:: max(1, len(pad.outline) // 24)]]
        for pad in reading.pads
    }
    sizes = {"height": round(picture.shape[0] * scale, 1), "frog_radius": round(float(reading.frog_radius) * scale, 1)}
    return Scene.model_validate({"pads": pads, "box": [in_game_units(xy, picture) for xy in reading.box], **sizes})


def frogs_of(reading: Reading, picture: Image, prefix: str) -> dict[str, Sighting]:
    """By key, in the order of their throws."""
    sightings = {}
    for frog in sorted(reading.frogs, key=lambda frog: frog.id):
        doubts = [doubt for doubt in reading.doubts if doubt.frog == frog.id]
        key = f"{prefix}-{frog.id}"
        seen = {"colour": frog.colour, "place": frog.place, "xy": in_game_units(frog.xy, picture)}
        unsure = _unsure(doubts, picture) if doubts else None
        sightings[key] = Sighting.model_validate({"key": key, "hidden": frog.hidden, "unsure": unsure, **seen})
    return sightings


def other_doubts(reading: Reading, picture: Image) -> list[Unsure]:
    return [_unsure([doubt], picture) for doubt in reading.doubts if doubt.frog is None]


def _unsure(doubts: list[Doubt], picture: Image) -> Unsure:
    could_be = list(dict.fromkeys(answer for doubt in doubts for answer in doubt.could_be))
    text = " ".join(dict.fromkeys(f"{doubt.text.rstrip('.')}." for doubt in doubts))
    xy = in_game_units(doubts[0].xy, picture)
    return Unsure.model_validate({"text": text[:400], "xy": xy, "could_be": could_be[:24]})
