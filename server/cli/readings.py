"""Readings as the command line prints them."""

from typing import Any

from vision.reading import BOTTOM, PADS, Reading


def as_json(reading: Reading) -> dict[str, Any]:
    return {
        "pads": {pad: reading.counts(pad) for pad in PADS},
        "bottom": reading.counts(BOTTOM),
        "sure": reading.sure,
        "frogs": [
            {
                "id": frog.id,
                "colour": frog.colour,
                "place": frog.place,
                "xy": frog.xy,
                "hidden": frog.hidden,
                "probability": round(frog.probability, 4),
            }
            for frog in reading.frogs
        ],
        "doubts": [
            {
                "reason": doubt.reason,
                "text": doubt.text,
                "frog": doubt.frog,
                "xy": doubt.xy,
                "could_be": doubt.could_be,
                "probabilities": [round(probability, 4) for probability in doubt.probabilities],
            }
            for doubt in reading.doubts
        ],
    }


def describe(reading: Reading) -> str:
    """A line for each place, the leading colour first, and one for each doubt."""
    lines = []
    for place in (*PADS, BOTTOM):
        counts = sorted(reading.counts(place).items(), key=lambda item: (-item[1], item[0]))
        text = ", ".join(f"{count} {colour}" for colour, count in counts) or "no frogs"
        hidden = sum(frog.hidden and frog.place == place for frog in reading.frogs)
        lines.append(f"  {place:<7} {text}" + (f" ({hidden} hidden)" if hidden else ""))
    return "\n".join(lines + [f"  Not sure: {doubt.text}." for doubt in reading.doubts])
