"""`swampside scale`: shows what a scale or the sensor module reports."""

import contextlib
import json
import queue
import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from hardware.scales.live import ScaleEvent, ScaleStatus
    from hardware.scales.settings import ScaleSettings

_REFRESH_SECONDS = 0.1
_PROTOCOL_HELP = (
    "sics, and, kern, ohaus, sbi, generic, framed, openscale or module. Found by listening if left out. "
    "Name it for a scale that must be asked for each weight."
)
_DISTURBANCES = {"pressing": "A hand is pressing", "lifted": "Lifted", "returned": "At rest again"}


def decimal(typed: str) -> float:
    return float(typed.replace(",", "."))


def command(
    port: Annotated[
        str | None, typer.Option(help="A serial port, such as /dev/ttyUSB0 or COM3, or a pyserial URL.")
    ] = None,
    protocol: Annotated[str | None, typer.Option(help=_PROTOCOL_HELP)] = None,
    baud: Annotated[int | None, typer.Option(help="Found by listening if left out.")] = None,
    frog_grams: Annotated[
        float | None,
        typer.Option(parser=decimal, metavar="GRAMS", help="One frog's weight, to tell one frog from several."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each reading.")] = False,
) -> None:
    """Show a scale's live weight and the frogs that land on it. Ctrl+C stops."""
    from hardware.errors import DeviceError
    from hardware.scales.ports import list_ports
    from hardware.scales.settings import ScaleSettings

    if port is None:
        ports = "".join(f"\n  {found.device}  ({found.description})" for found in list_ports())
        raise DeviceError(
            "Name the scale's port with --port. " + (f"There are:{ports}" if ports else "None is plugged in.")
        )
    settings = ScaleSettings(port, protocol.strip().lower() if protocol else None, baud, frog_grams)
    with contextlib.suppress(KeyboardInterrupt):
        if as_json:
            _print_readings(settings)
        else:
            _show_landings(settings)


def _print_readings(settings: "ScaleSettings") -> None:
    from hardware.scales.reader import ScaleReader

    with contextlib.closing(ScaleReader(settings)) as reader:
        reader.open()
        told = ""
        while True:
            if reader.message != told:
                told = reader.message
                print(told, file=sys.stderr, flush=True)
            for reading in reader.read():
                line: dict[str, object] = {"kind": reading.kind, "grams": reading.grams, "stable": reading.stable}
                if reading.cells:
                    line["cells"] = reading.cells.grams
                if reading.advice:
                    line["message"] = reading.advice
                print(json.dumps(line), flush=True)


def _show_landings(settings: "ScaleSettings") -> None:
    from rich.console import Console
    from rich.live import Live

    from hardware.scales.live import LiveScale

    news: queue.SimpleQueue[str] = queue.SimpleQueue()
    scale: LiveScale = LiveScale(
        settings, lambda event: news.put(_event_text(event)), lambda: news.put(_status_text(scale.status))
    )
    scale.open()
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    shown = ""
    try:
        scale.start()
        with Live(console=console, auto_refresh=False, transient=True) as last_line:
            while True:
                with contextlib.suppress(queue.Empty):
                    console.print(news.get(timeout=_REFRESH_SECONDS))
                weight = _weight_text(scale.status)
                if console.is_terminal:
                    last_line.update(weight, refresh=True)
                elif weight and weight != shown:
                    console.print(weight)
                shown = weight
    finally:
        scale.stop()


def _weight_text(status: "ScaleStatus") -> str:
    if status.grams is None:
        return ""
    decimals = 2 if 0.01 <= (status.resolution or 0.1) < 0.1 and status.protocol != "module" else 1
    return f"{status.grams:z10.{decimals}f} g" + ("" if status.stable else "  (moving)")


def _status_text(status: "ScaleStatus") -> str:
    from hardware.scales.settings import PROTOCOLS

    if status.state == "live" and status.protocol:
        return f"{status.message} {PROTOCOLS[status.protocol]}, {status.baud} baud."
    return status.message


def _event_text(event: "ScaleEvent") -> str:
    what = _DISTURBANCES.get(event.kind) or f"{event.count} frog{'s' * (event.count != 1)} {event.kind}"
    where = f": {event.pad} pad" if event.pad else ""
    return f"{what}{where}" + (f" ({event.grams:+.1f} g)" if event.count else "")
