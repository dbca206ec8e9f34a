"""The sensors' reports as commands, in the shape of `core/sensed.py`."""

from typing import Any

from server.table.sightings import SensorDoubt, Sighting
from server.table.throws import PhotoReport, Report


def sensor_command(report: Report | PhotoReport) -> dict[str, Any]:
    if isinstance(report, PhotoReport):
        return {
            "type": "photo",
            "frogs": [_frog(frog, with_probabilities=True) for frog in report.frogs],
            "unsure": [_doubt(doubt, with_probabilities=True) for doubt in report.doubts],
            "scene": report.layout.model_dump(),
        }
    return {
        "type": "see",
        "new": list(map(_frog, report.new)),
        "changed": list(map(_frog, report.changed)),
        "gone": list(report.gone),
        "unsure": None if report.doubts is None else list(map(_doubt, report.doubts)),
        "scene": report.layout and report.layout.model_dump(),
        "late": report.late,
    }


def _frog(frog: Sighting, with_probabilities: bool = False) -> dict[str, Any]:
    unsure = frog.unsure and _doubt(frog.unsure, with_probabilities)
    return frog.model_dump(exclude={"unsure"} if frog.paint else {"unsure", "paint"}) | {"unsure": unsure}


def _doubt(doubt: SensorDoubt, with_probabilities: bool = False) -> dict[str, Any]:
    """A live doubt is sent only when its answers change, so its probabilities would soon be out of date."""
    extras = {"probabilities": with_probabilities and doubt.probabilities, "pads": doubt.pads}
    return {"text": doubt.text, "xy": doubt.xy, "could_be": doubt.could_be} | {
        key: each for key, each in extras.items() if each
    }
