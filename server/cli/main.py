"""Gathers the subcommands, and turns a user's mistake into a message."""

import importlib
import os
import pkgutil
import sys

import typer

from calibration.errors import CalibrationError
from hardware.errors import DeviceError
from server.cli import commands
from server.errors import Refusal
from server.visible_text import printable
from vision.errors import CannotSee

_NO_SPINNING = {
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_THREAD_POOL_ACTIVE_WAIT_WORKER": "0",
    "OPENCV_THREAD_POOL_ACTIVE_WAIT_MAIN": "0",
}
"""Our matrices and pictures are small, and idle threads would spin between them. Each library reads these on import."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="A camera referee for Nenuphar Jazz, and companions for Namiji and Nippon.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        app.command(module.name.replace("_", "-"))(command)
    # Without a callback, Typer would run a lone subcommand as the program itself.
    app.callback()(lambda: None)
    return app


def main() -> None:
    for name, value in _NO_SPINNING.items():
        os.environ.setdefault(name, value)
    try:
        build_app()()
    except (CalibrationError, CannotSee, DeviceError, Refusal) as fault:
        sys.exit(printable(f"swampside: {fault}"))
