"""One parser for each maker's lines. A parser returns None for a line that is not its maker's."""

import re
from dataclasses import replace
from functools import reduce
from operator import xor

from hardware.notice import Notice
from hardware.scales.readings import ERROR, OTHER, OVERLOAD, RESTARTED, UNDERLOAD, ScaleReading
from hardware.scales.units import NUMBER, UNIT, grams_in, weight

# Where a right-aligned value ends in a whole line. One that ends sooner may have lost its sign.
_KERN_VALUE_END = 12
_OHAUS_VALUE_END = 11
# Sartorius's short line ends sooner, but without a sign it looks just like a Kern line that has lost its minus.
_SBI_VALUE_END = _KERN_VALUE_END
_NARROWEST_VALUE = 8

_SICS_WEIGHT = re.compile(rf"S[IX]? +(?P<state>[SD]) +{NUMBER} +{UNIT} *")
_SICS_FAULT = re.compile(r"(?:S[IX]? +(?P<why>[-+IL])|E[STL]|S +S +Error.*) *")
_SICS_RESTART = re.compile(r'(?:I4 +A +".*"|ZI? +[ADS]) *')
_SICS_REPLY = re.compile(r"(?:[TZ][ACI]{0,2}|I\d{1,2}|M\d\d|DW?|K) +[-+ABDILS](?: .*)?")


def parse_sics(line: str) -> ScaleReading | None:
    if found := _SICS_WEIGHT.fullmatch(line):
        return _weight(found, stable=found["state"] == "S")
    if found := _SICS_FAULT.fullmatch(line):
        return {"+": OVERLOAD, "-": UNDERLOAD}.get(found["why"], ERROR)
    if _SICS_RESTART.fullmatch(line):
        return RESTARTED
    return OTHER if _SICS_REPLY.fullmatch(line) else None


_ACK = "\x06"
_AND_WEIGHT = re.compile(rf"(?P<state>ST|US),(?=[+-]){NUMBER} *{UNIT} *")
_AND_RANGE = re.compile(r"OL,(?P<sign>[+-]).*")
_AND_ERROR = re.compile(r"EC, ?E\w{1,2} *")
_AND_OTHER = re.compile(r"(?:QT|TR|PT|UW),[+-].*")


def parse_and(line: str) -> ScaleReading | None:
    # An acknowledgement may come with no line end of its own.
    text = line.lstrip(_ACK)
    if found := _AND_WEIGHT.fullmatch(text):
        unit = "tola" if found["unit"] == "t" else found["unit"]  # To the others, t is a tonne.
        return weight(found["sign"], found["number"], unit, stable=found["state"] == "ST")
    if found := _AND_RANGE.fullmatch(text):
        return UNDERLOAD if found["sign"] == "-" else OVERLOAD
    if _AND_ERROR.fullmatch(text):
        return ERROR
    return OTHER if not text or _AND_OTHER.fullmatch(text) else None


_KERN_WEIGHT = re.compile(rf"M?(?=[ +-]) *{NUMBER}(?: *{UNIT})? *")
_KERN_MARKED = re.compile(rf"(?=[ +-]) *{NUMBER} *{UNIT} *(?:[LGH] *)?(?P<state>[SUE]) *")
_KERN_RANGE = re.compile(r" *=+ *(?P<way>over|under)load *=+ *", re.IGNORECASE)
_KERN_ERROR = re.compile(r" *Error *")


def parse_kern(line: str) -> ScaleReading | None:
    if found := _KERN_WEIGHT.fullmatch(line):
        return _headless_weight(found, _KERN_VALUE_END, stable=bool(found["unit"]))
    if found := _KERN_MARKED.fullmatch(line):
        if found["state"] == "E":
            return UNDERLOAD if found["sign"] == "-" else OVERLOAD
        return _headless_weight(found, _KERN_VALUE_END, stable=found["state"] == "S")
    if found := _KERN_RANGE.fullmatch(line):
        return OVERLOAD if found["way"].lower() == "over" else UNDERLOAD
    # Newer models speak KCP, which reads like MT-SICS.
    return ERROR if _KERN_ERROR.fullmatch(line) else parse_sics(line)


# A lone S, U or E after the unit is Kern's mark, and not a legend.
_OHAUS_LEGEND = r"(?: *(?<=[ ?])(?![SUE] *$)(?P<legend>[A-Za-z][A-Za-z/ ]{0,11}))?"
_OHAUS_END = rf" *(?P<moving>\?)?{_OHAUS_LEGEND}(?: +\d\d:\d\d:\d\d)? *"
_OHAUS_WEIGHT = re.compile(rf" *{NUMBER} *{UNIT}{_OHAUS_END}")
_OHAUS_POUNDS = re.compile(rf" *(?P<sign>-?) *(?P<pounds>\d{{1,3}}): ?(?P<number>\d\d?(?:\.\d+)?) *lb:oz{_OHAUS_END}")
_OHAUS_FAULT = re.compile(r" *(?:ES|Err ?(?P<code>\d[\d.]*)) *")
_OHAUS_TARES = ("T", "PT", "TARE")


def parse_ohaus(line: str) -> ScaleReading | None:
    if found := _OHAUS_WEIGHT.fullmatch(line) or _OHAUS_POUNDS.fullmatch(line):
        if (found["legend"] or "").strip().upper() in _OHAUS_TARES:
            return OTHER
        stable = not found["moving"]
        if found.re is _OHAUS_WEIGHT:
            return _headless_weight(found, _OHAUS_VALUE_END, stable)
        ounces = weight(found["sign"], found["number"], "oz", stable, could_be_cut=not found["sign"])
        pounds = int(found["sign"] + found["pounds"]) * grams_in("lb")
        return replace(ounces, grams=round((ounces.grams or 0.0) + pounds, 6))
    if _OHAUS_FAULT.fullmatch(line):
        return ERROR
    return OTHER if line.strip() == "OK!" else None


_SBI_WEIGHT = re.compile(rf"(?P<id>[A-Za-z][\w#. ]{{5}})?(?=[ +-]) *{NUMBER}(?: *{UNIT})? *")
_SBI_RANGE = re.compile(r"(?:Stat)? +(?P<way>High|Low|H|L) *")
_SBI_ERROR = re.compile(r"(?:Stat)? +(?:(?:ERR|Err) *\d+|(?:APP|DIS|PRT)\.ERR) *")
_SBI_STATUS = re.compile(r"Stat .*")
_SBI_WEIGHT_IDS = ("", "N", "N1", "Net", "G", "G#", "B")
_SBI_OTHER_IDS = ("T", "T1", "T2", "PT", "PT1", "PT2", "Qnt", "Prc", "nRef", "wRef", "pRef")


def parse_sbi(line: str) -> ScaleReading | None:
    if found := _SBI_WEIGHT.fullmatch(line):
        if (name := (found["id"] or "").strip()) not in _SBI_WEIGHT_IDS:
            return OTHER if name in _SBI_OTHER_IDS else None
        return _headless_weight(found, _SBI_VALUE_END, stable=bool(found["unit"]))
    if found := _SBI_RANGE.fullmatch(line):
        return OVERLOAD if found["way"].startswith("H") else UNDERLOAD
    if _SBI_ERROR.fullmatch(line):
        return ERROR
    return OTHER if _SBI_STATUS.fullmatch(line) else None


_GENERIC_WEIGHT = re.compile(rf"(?P<state>ST|US), ?(?:GS|NT) ?,? *{NUMBER} *,? *{UNIT}? *")
_GENERIC_RANGE = re.compile(r"(?P<state>OL|UL), ?(?:GS|NT|TR) ?,? *(?P<sign>-?).*")
_GENERIC_TARE = re.compile(r"(?:ST|US), ?(?:TR|PT).*")


def parse_generic(line: str) -> ScaleReading | None:
    if found := _GENERIC_WEIGHT.fullmatch(line):
        return _weight(found, stable=found["state"] == "ST")
    if found := _GENERIC_RANGE.fullmatch(line):
        return UNDERLOAD if found["state"] == "UL" or found["sign"] else OVERLOAD
    return OTHER if _GENERIC_TARE.fullmatch(line) else None


_OPENSCALE_WEIGHT = re.compile(
    r"(?P<ms>\d+,)?(?:(?P<sign>-?)(?P<number>\d{1,10}(?:\.\d{1,9})?)|-?(?:inf|nan|ovf)),(?P<unit>kg|lbs),"
    r"(?:(?:-?[\d.]+|nan),)* *"
)
_OPENSCALE_BANNER = re.compile(r"Serial Load Cell Converter.*|Readings: *")
_UNCALIBRATED = ScaleReading("error", advice=Notice("The OpenScale is not calibrated. Calibrate it in its own menu."))


def parse_openscale(line: str) -> ScaleReading | None:
    if found := _OPENSCALE_WEIGHT.fullmatch(line):
        if not found["number"]:
            return _UNCALIBRATED
        return _weight(found, stable=None, could_be_cut=not (found["ms"] or found["sign"]))
    return RESTARTED if _OPENSCALE_BANNER.fullmatch(line) else None


_FRAMED_WEIGHT = re.compile(
    r"\x02(?P<body>(?P<sign>[+-])(?P<digits>\d{6})(?P<decimals>[0-4]))(?P<check>[0-9A-F]{2})\x03"
)


def parse_framed(line: str) -> ScaleReading | None:
    """From STX to ETX. It names no unit."""
    found = _FRAMED_WEIGHT.fullmatch(line)
    if not found or reduce(xor, found["body"].encode()) != int(found["check"], 16):
        return None
    digits, point = found["digits"], 6 - int(found["decimals"])
    return weight(found["sign"], f"{digits[:point]}.{digits[point:]}", "g", stable=None)


def _weight(found: re.Match[str], stable: bool | None, could_be_cut: bool = False) -> ScaleReading:
    return weight(found["sign"], found["number"], found["unit"] or "", stable, could_be_cut)


def _headless_weight(found: re.Match[str], value_end: int, stable: bool) -> ScaleReading | None:
    """A weight from a line with no header, where only the sign or the width shows that nothing is missing."""
    short = not found["sign"] and found.end("number") < value_end
    short |= found["unit"] == "t"  # It may be an A&D's tola, without the header that would say so.
    if not found["unit"] and found.end("number") < _NARROWEST_VALUE:
        return None  # Noise makes a lone digit too easily.
    return _weight(found, stable, could_be_cut=short)
