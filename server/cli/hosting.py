"""What `serve` and `demo` share: their options, and running until they are told to stop."""

import gc
import io
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Annotated

import typer

from server.visible_text import printable

if TYPE_CHECKING:
    from server.services import Services

Host = Annotated[str, typer.Option(help="The address to listen on. 127.0.0.1 keeps other devices out.")]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="Default: 8000, or the next that is free. 0 takes any free port.")
]
Data = Annotated[Path | None, typer.Option(help="The folder for games and tables. Default: your user data folder.")]
Open = Annotated[bool, typer.Option("--open", help="Open the dashboard in this machine's browser.")]
EVERY_ADDRESS = "0.0.0.0"


def run(
    folder: Path,
    host: str,
    port: int | None,
    prepare: Callable[["Services"], None],
    *,
    demo: bool = False,
    https_port: int | None = None,
    open_browser: bool = False,
) -> None:
    from server import recycle_bin
    from server.services import Services
    from server.staying_awake import StayingAwake
    from server.storage.folder import note_running, running_ports
    from server.web.addresses import lasting_address, network_addresses, own_address, url
    from server.web.running import Server, listen_for_http, listen_for_https

    if open_browser and (ports := running_ports(folder)):
        print(f"Swampside is running already, at {url('localhost', ports[0])}")
        webbrowser.open(url("localhost", ports[0]))
        return
    _stop_on_signals_as_on_ctrl_c()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen_for_http(host, port))
        port = listener.getsockname()[1]
        https_listener = None if demo else stack.enter_context(listen_for_https(host, https_port, port))
        app = stack.enter_context(closing(Services(folder, demo=demo)))
        note_running(folder, [each.getsockname()[1] for each in (listener, https_listener) if each])
        stack.enter_context(closing(StayingAwake(app.games.rows)))
        recycle_bin.expire(app)
        prepare(app)
        app.addresses, app.lasting_address = network_addresses(listener), lasting_address(listener)
        server = Server(app, https_listener)
        _welcome(app, own_address(listener))
        if open_browser:  # On a thread, since some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[own_address(listener)], daemon=True).start()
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


def print_qr_code(link: str) -> None:
    """segno draws the light squares in the text's colour, which is dark in some terminals, so both colours are set."""
    import segno
    from rich.console import Console

    drawing = io.StringIO()
    segno.make(link).terminal(drawing, compact=True, border=2)
    with suppress(UnicodeEncodeError):  # Some consoles have no block characters.
        Console().out(drawing.getvalue(), style="bright_white on black", end="")


def _welcome(app: "Services", own_address: str) -> None:
    from server.storage.folder import other_data_folders
    from server.web.invitations import joining_link

    print(f"Swampside{' (demo)' if app.is_demo else ''} is at {own_address}")
    if app.addresses:
        print(f"On a tablet or phone, scan this, or open {app.addresses[0]} and type the code {app.access.code}")
        print_qr_code(joining_link(app.addresses[0], app))
        if app.addresses[1:]:
            print(f"If that does not open, try {', '.join(app.addresses[1:])}")
        print(f"If no address opens, see {own_address}/doctor")
    else:
        print(
            "There is no QR code, since no other device can reach this address. Join a network, and leave out --host."
        )
    for problem in app.devices.problems.values():
        print(printable(problem), file=sys.stderr)
    for other in other_data_folders(app.folder):
        print(f'Older games lie in {other}. To bring them here, start with --data "{other}", back up, and restore.')
    print(f"Games are kept in {app.folder}. Ctrl+C stops.", flush=True)
