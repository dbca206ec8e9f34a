"""What `serve` and `demo` share: their options, and running until they are told to stop."""

import gc
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Annotated

import typer

from server.visible_text import printable

if TYPE_CHECKING:
    from server.services import Services

Host = Annotated[str, typer.Option(help="The address to listen on. 127.0.0.1 keeps other devices out.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Data = Annotated[Path | None, typer.Option(help="The folder for games and tables. Default: your user data folder.")]
EVERY_ADDRESS = "0.0.0.0"


def run(folder: Path, host: str, port: int, prepare: Callable[["Services"], None], *, demo: bool = False) -> None:
    from server import recycle_bin
    from server.services import Services
    from server.web.running import Server, listen, network_addresses, own_address

    _stop_on_signals_as_on_ctrl_c()
    with suppress(KeyboardInterrupt), listen(host, port) as listener, closing(Services(folder, demo=demo)) as app:
        recycle_bin.expire(app)
        prepare(app)
        app.addresses = network_addresses(listener)
        _welcome(app, own_address(listener))
        server = Server(app)
        _shorten_pauses()
        server.run([listener])


def _stop_on_signals_as_on_ctrl_c() -> None:
    """By default they end the process at once, with the database left open. Uvicorn passes them on when it is done."""
    for name in ("SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    # A closed terminal sends SIGHUP, perhaps twice. Under `nohup` it is ignored, and stays so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _hang_up)


def _hang_up(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)
    signal.raise_signal(signal.SIGTERM)


def _shorten_pauses() -> None:
    """A tap is many short pieces of work, and each may have to wait for the vision's thread or the collector."""
    sys.setswitchinterval(0.001)
    gc.freeze()


def _welcome(app: "Services", own_address: str) -> None:
    import segno

    print(f"Swampside{' (demo)' if app.is_demo else ''} is at {own_address}")
    if app.addresses:
        print(f"On a tablet or phone, scan this, or open {app.addresses[0]} and type the code {app.access.code}")
        with suppress(UnicodeEncodeError):  # Some consoles have no block characters.
            segno.make(f"{app.addresses[0]}/join?code={app.access.code}").terminal(compact=True, border=2)
        if app.addresses[1:]:
            print(f"If that does not open, try {', '.join(app.addresses[1:])}")
    else:
        print(
            "There is no QR code, since no other device can reach this address. Join a network, and leave out --host."
        )
    for problem in app.devices.problems.values():
        print(printable(problem), file=sys.stderr)
    print(f"Games are kept in {app.folder}. Ctrl+C stops.", flush=True)
