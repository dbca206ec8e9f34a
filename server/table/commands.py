"""The sensors' reports as commands, in the shape of `core/sensed.py`."""

from typing import Any

from server.table.sightings import SensorDoubt, Sighting
from server.table.throws import PhotoReport, Report


def sensor_command(report: Report | PhotoReport) -> dict[str, Any]:
    if isinstance(report, PhotoReport):
        return {
            "type": "photo",
            "frogs": list(map(_frog, report.frogs)),
            "unsure": list(map(_doubt, report.doubts)),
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


def _frog(frog: Sighting) -> dict[str, Any]:
    return frog.model_dump(exclude={"unsure"}) | {"unsure": frog.unsure and _doubt(frog.unsure)}


def _doubt(doubt: SensorDoubt) -> dict[str, Any]:
    return {"text": doubt.text, "xy": doubt.xy, "could_be": doubt.could_be}
