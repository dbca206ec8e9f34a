"""Turns a printed number and unit into grams."""

from hardware.scales.readings import OTHER, ScaleReading

_OUNCE = 28.349523125
_TROY_OUNCE = 31.1034768
_GRAIN = 0.06479891
_GRAMS_IN = {
    "": 1.0,  # Some scales blank the unit while the weight moves.
    "g": 1.0,
    "mg": 0.001,
    "kg": 1000.0,
    "t": 1_000_000.0,
    "ct": 0.2,
    "oz": _OUNCE,
    "lb": 16 * _OUNCE,
    "lbs": 16 * _OUNCE,
    "ozt": _TROY_OUNCE,
    "dwt": _TROY_OUNCE / 20,
    "gn": _GRAIN,
    "gr": _GRAIN,
    "grn": _GRAIN,
    "n": 1000 / 9.80665,
    "mo": 3.75,
    "mom": 3.75,
    "tol": 180 * _GRAIN,
    "tola": 180 * _GRAIN,
    "tlh": 37.429,
    "tls": 37.799364,
    "tlt": 37.5,
}
_NOT_A_MASS = {"pc", "pcs", "%"}

NUMBER = r"(?P<sign>[+-]?) *(?P<number>\d{1,9}(?:[.,]\d{0,7})?|[.,]\d{1,7})"
UNIT = "(?P<unit>(?i:{}))".format("|".join(sorted((_GRAMS_IN.keys() | _NOT_A_MASS) - {""}, key=len, reverse=True)))


def grams_in(unit: str) -> float:
    return _GRAMS_IN[unit.lower()]


def weight(sign: str, number: str, unit: str, stable: bool | None, could_be_cut: bool = False) -> ScaleReading:
    """The reading for the parts of a line that matched NUMBER and UNIT."""
    if unit.lower() in _NOT_A_MASS:
        return OTHER
    number = number.replace(",", ".")
    size = grams_in(unit)
    # Adding 0.0 turns "-0.0" into a plain zero.
    grams = round(float(sign + number) * size, 6) + 0.0
    digit = size / 10 ** len(number.partition(".")[2])
    return ScaleReading("weight", grams, stable, digit, size if unit else None, could_be_cut=could_be_cut)
