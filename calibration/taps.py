"""Where the player tapped in the three calibration pictures."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from calibration.errors import CalibrationError, Step
from vision.reading import PADS, Point
from vision.wording import Wording

MAX_COLOURS = 5
MAX_NAME = 30
_MAX_COORDINATE = 100_000


@dataclass(frozen=True)
class Taps:
    box: Sequence[Point]
    """The four corners of the rim, in any order."""
    pads: Mapping[str, Point]
    frogs: Mapping[str, Point]
    """One frog of each colour."""

    @classmethod
    def from_json(cls, data: Any) -> "Taps":
        """From the content of a taps.json: parsed, or as bytes."""
        if isinstance(data, bytes):
            try:
                data = json.loads(data)
            except UnicodeError:
                raise CalibrationError(Wording("The taps are not JSON in Unicode. Save the file as UTF-8.")) from None
            except (ValueError, RecursionError) as fault:
                text = Wording("The taps are not valid JSON ({cause}). Mend the file.", cause=fault)
                raise CalibrationError(text) from None
        if not isinstance(data, Mapping):
            raise CalibrationError(Wording('The taps must be a JSON object with "box", "pads" and "frogs".'))
        parts = {str(key).strip().lower(): value for key, value in data.items()}
        return cls(corner_taps(parts.get("box")), pad_taps(parts.get("pads")), frog_taps(parts.get("frogs")))

    def to_json(self) -> dict[str, Any]:
        return {
            "box": [list(xy) for xy in self.box],
            "pads": {name: list(xy) for name, xy in self.pads.items()},
            "frogs": {name: list(xy) for name, xy in self.frogs.items()},
        }


def corner_taps(data: Any) -> tuple[Point, ...]:
    if not isinstance(data, list | tuple) or len(data) != 4:
        raise CalibrationError(Wording("The box needs four marks. Mark each corner of its rim once."), "empty")
    return tuple(_point(xy, "box", "empty") for xy in data)


def pad_taps(data: Any) -> dict[str, Point]:
    taps = {name.lower(): xy for name, xy in _named(data, "pads").items()}
    if sorted(taps) != sorted(PADS):
        raise CalibrationError(Wording("The pads need three marks: treble, bass and alto. Mark each pad once."), "pads")
    return taps


def frog_taps(data: Any) -> dict[str, Point]:
    taps = _named(data, "frogs")
    if not 2 <= len(taps) <= MAX_COLOURS:
        text = Wording("The frogs need 2 to {most} marks. Mark one frog of each colour.", most=MAX_COLOURS)
        raise CalibrationError(text, "frogs")
    return taps


def _named(data: Any, step: Step) -> dict[str, Point]:
    taps: dict[str, Point] = {}
    for key, xy in data.items() if isinstance(data, Mapping) else ():
        name = str(key).strip()
        if not 0 < len(name) <= MAX_NAME or not name.isprintable() or set(name) & set(",="):
            text = Wording("Give each mark a name of 1 to {most} characters, without , or =.", most=MAX_NAME)
            raise CalibrationError(text, step)
        if name.casefold() in map(str.casefold, taps):
            raise CalibrationError(Wording("Two marks are named {name}. Give each its own name.", name=name), step)
        taps[name] = _point(xy, name, step)
    return taps


def _point(xy: Any, name: str, step: Step) -> Point:
    numbers = isinstance(xy, list | tuple) and all(isinstance(v, int | float) and not isinstance(v, bool) for v in xy)
    if not numbers or len(xy) != 2 or not all(abs(value) < _MAX_COORDINATE for value in xy):
        raise CalibrationError(Wording("A mark for {name} must be two numbers, [x, y], in pixels.", name=name), step)
    return xy[0], xy[1]
