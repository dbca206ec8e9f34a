"""The protocols: how each is read, how it is asked for a weight, and the line settings that it usually has."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from hardware.notice import Notice
from hardware.scales import makers
from hardware.scales.module_lines import parse_module
from hardware.scales.readings import ScaleReading


@dataclass(frozen=True)
class Tuning:
    baud: int
    framing: str = "8N1"
    """Data bits, parity and stop bits."""


@dataclass(frozen=True)
class ScaleProtocol:
    label: str
    parse: Callable[[str], ScaleReading | None]
    tunings: tuple[Tuning, ...]
    polls: tuple[bytes, ...] = ()
    """Requests for one weight. Where a maker's models differ, each is tried until one is answered."""
    columns: str | None = None
    """A pattern for the documented columns, which tell apart the makers whose lines have no header."""
    also: tuple[str, ...] = ()
    """Other protocols that some of this maker's models speak."""

    def has_columns(self, line: str) -> bool:
        return self.columns is not None and re.fullmatch(self.columns, line) is not None


_USUAL = Tuning(9600)

# A line that suits two protocols equally is credited to the earlier one.
BY_NAME = {
    "sics": ScaleProtocol("Mettler Toledo (MT-SICS)", makers.parse_sics, (_USUAL, Tuning(2400, "7E1")), (b"SI\r\n",)),
    "and": ScaleProtocol("A&D", makers.parse_and, (Tuning(2400, "7E1"), _USUAL), (b"Q\r\n",)),
    "ohaus": ScaleProtocol(
        "Ohaus Scout",
        makers.parse_ohaus,
        (_USUAL, Tuning(2400, "7N2")),
        (b"IP\r\n", b"P\r\n"),
        columns=r".{10}\d .{5} .+",
    ),
    "kern": ScaleProtocol(
        "Kern", makers.parse_kern, (_USUAL,), (b"SI\r\n", b"w"), columns=r"[ M-].{10}\d (.{3})?", also=("generic",)
    ),
    "sbi": ScaleProtocol(
        "Sartorius (SBI)",
        makers.parse_sbi,
        (Tuning(1200, "7O1"), Tuning(9600, "8O1"), _USUAL),
        (b"\x1bP\r\n",),
        columns=r"(.{6})?[ +-] .{7}\d .{3}",
    ),
    "generic": ScaleProtocol(Notice("Other scale that sends “ST,GS”"), makers.parse_generic, (_USUAL,), (b"R\r\n",)),
    "framed": ScaleProtocol(Notice("Other scale that sends six digits and a checksum"), makers.parse_framed, (_USUAL,)),
    "openscale": ScaleProtocol("SparkFun OpenScale", makers.parse_openscale, (_USUAL,), (b"!",)),
    "module": ScaleProtocol(Notice("Swampside sensor module"), parse_module, (Tuning(115200),)),
}

_BAUDS = (9600, 115200, 2400, 1200, 4800, 19200, 38400, 57600)


def tunings_to_try(protocol: str | None, baud: int | None) -> list[Tuning]:
    """Every line setting that agrees with what the user named, the likeliest first."""
    bauds = [baud] if baud else _BAUDS
    if protocol is None:
        # 8N1 hears the 7-bit framings too, with their parity as an eighth bit. Only 8O1 needs a turn of its own.
        return [*map(Tuning, bauds), Tuning(baud or 9600, "8O1")]
    usual = BY_NAME[protocol].tunings
    others = [Tuning(rate, tuning.framing) for tuning in usual for rate in bauds]
    return list(dict.fromkeys([*(tuning for tuning in usual if tuning.baud in bauds), *others]))
