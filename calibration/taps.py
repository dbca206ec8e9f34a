"""Where the player tapped in the three calibration pictures."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from calibration.errors import CalibrationError, Step
from calibration.text_files import decode_text
from vision.reading import PADS, Point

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
        """From the content of a taps.json: parsed, or as text or bytes."""
        if isinstance(data, str | bytes):
            try:
                data = json.loads(data.lstrip("\ufeff") if isinstance(data, str) else decode_text(data))
            except UnicodeError:
                raise CalibrationError(
                    "The taps are not JSON in UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8."
                ) from None
            except (ValueError, RecursionError) as fault:
                raise CalibrationError(f"The taps are not valid JSON ({fault}). Mend the file.") from None
        if not isinstance(data, Mapping):
            raise CalibrationError('The taps must be a JSON object with "box", "pads" and "frogs".')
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
        raise CalibrationError('The "box" needs four taps. Tap each corner of its rim once.', "empty")
    return tuple(_point(xy, "a corner of the box", "empty") for xy in data)


def pad_taps(data: Any) -> dict[str, Point]:
    taps = {name.lower(): xy for name, xy in _named(data, "pad", "pads").items()}
    if sorted(taps) != sorted(PADS):
        raise CalibrationError(f'The "pads" need three taps, named {", ".join(PADS)}. Tap each pad once.', "pads")
    return taps


def frog_taps(data: Any) -> dict[str, Point]:
    taps = _named(data, "frog", "frogs")
    if not 2 <= len(taps) <= MAX_COLOURS:
        raise CalibrationError(f'The "frogs" need 2 to {MAX_COLOURS} taps. Tap one frog of each colour.', "frogs")
    return taps


def _named(data: Any, thing: str, step: Step) -> dict[str, Point]:
    taps: dict[str, Point] = {}
    for key, xy in data.items() if isinstance(data, Mapping) else ():
        name = str(key).strip()
        if not 0 < len(name) <= MAX_NAME or not name.isprintable() or set(name) & set(",="):
            raise CalibrationError(f"Give each {thing} a name of 1 to {MAX_NAME} characters, without , or =.", step)
        if name.casefold() in map(str.casefold, taps):
            raise CalibrationError(f"The {name} {thing} is named twice. Give each {thing} its own name.", step)
        taps[name] = _point(xy, f"the {name} {thing}", step)
    return taps


def _point(xy: Any, thing: str, step: Step) -> Point:
    numbers = isinstance(xy, list | tuple) and all(isinstance(v, int | float) and not isinstance(v, bool) for v in xy)
    if not numbers or len(xy) != 2 or not all(abs(value) < _MAX_COORDINATE for value in xy):
        raise CalibrationError(f"The tap on {thing} must be two numbers, [x, y], in pixels.", step)
    return xy[0], xy[1]
