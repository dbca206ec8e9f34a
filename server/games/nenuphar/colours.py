"""How a team's colour is drawn."""

from collections.abc import Mapping

from server.wizard.colour_names import SWATCHES

_UNKNOWN = "#9aa5a0"


def paint(colour: str, learnt: Mapping[str, str] | None = None) -> str:
    """CSS variables for the colour, and for lettering that can be read on it."""
    swatch = SWATCHES.get(colour) or (learnt or {}).get(colour, _UNKNOWN)
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(swatch[1:]))
    is_light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18
    return f"--team:{swatch};--on-team:{'#000' if is_light else '#fff'}"
