"""The sensor module's line protocol, which docs/sensor-module.md describes."""

import binascii
import re
from collections.abc import Sequence

from hardware.notice import Notice
from hardware.scales.readings import OVERLOAD, UNDERLOAD, Cells, ScaleReading

VERSION = 1
SEQUENCES = 65536
PAD_CELLS = ("treble", "bass", "alto")
"""The pad that each of the first three cells carries, with the jumper fitted. A fourth carries the whole box."""

_FRAME = re.compile(r"(?P<body>SWAMP,(?P<version>\d{1,4}),(?P<fields>.*))\*(?P<checksum>[0-9A-F]{4})")
_FIELDS = re.compile(r"(\d{1,5}),(\d{1,10}),([BP])" + r",(-?\d{1,10}|[HLX]?)" * 4)


def parse_module(line: str) -> ScaleReading | None:
    frame = _FRAME.fullmatch(line)
    if not frame or frame["checksum"] != _checksum(frame["body"]):
        return None
    if int(frame["version"]) != VERSION:
        return _fault(
            Notice("The sensor module runs another version of the sketch. Upload the one that came with Swampside.")
        )
    fields = _FIELDS.fullmatch(frame["fields"])
    if not fields:
        return None
    sequence, milliseconds, layout, *values = fields.groups()
    per_pad = layout == "P"
    for index, value in enumerate(values):
        if value == "X" or (per_pad and index < len(PAD_CELLS) and not value):
            return _fault(
                Notice(
                    "Load cell {cell} does not answer. Check its wires, then plug the module in again.", cell=index + 1
                )
            )
    if not any(values):
        return _fault(Notice("The sensor module finds no load cell. Check the wires to the HX711 boards."))
    if "H" in values or "L" in values:
        return OVERLOAD if "H" in values else UNDERLOAD
    grams = tuple(int(value) / 1000 if value else None for value in values)
    box = grams[-1]
    total = box if per_pad and box is not None else _sum(grams)
    cells = Cells(int(sequence), int(milliseconds) / 1000, per_pad, grams)
    return ScaleReading("weight", round(total, 3), cells=cells)


def module_line(cells: Cells) -> str:
    """The line that the sketch sends for these weights, without its line end."""
    values = ",".join("" if grams is None else str(round(grams * 1000)) for grams in cells.grams)
    layout = "P" if cells.per_pad else "B"
    body = f"SWAMP,{VERSION},{cells.sequence % SEQUENCES},{round(cells.seconds * 1000)},{layout},{values}"
    return f"{body}*{_checksum(body)}"


def weights_by_place(cells: Cells) -> dict[str | None, float]:
    """The weight on each pad, and under None the weight of everything else in the box."""
    if not cells.per_pad:
        return {None: _sum(cells.grams)}
    *pads, box = cells.grams
    places: dict[str | None, float] = {pad: grams or 0.0 for pad, grams in zip(PAD_CELLS, pads, strict=True)}
    if box is not None:
        places[None] = box - _sum(pads)
    return places


def _sum(grams: Sequence[float | None]) -> float:
    return sum(cell for cell in grams if cell is not None)


def _checksum(body: str) -> str:
    return f"{binascii.crc_hqx(body.encode(), 0):04X}"


def _fault(advice: str) -> ScaleReading:
    return ScaleReading("error", advice=advice)
