"""`swampside serve`: the real table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from server.cli import hosting

if TYPE_CHECKING:
    from server.services import Services


def command(
    camera: Annotated[
        str | None,
        typer.Option(help="`phone`, a camera's number or name, a stream's URL, or a video. Default: as last time."),
    ] = None,
    table: Annotated[
        str | None, typer.Option(help="A calibrated table's name, or a profile file. Default: as last time.")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(help="A scale's serial port or pyserial URL. Default: as last time.")
    ] = None,
    host: hosting.Host = hosting.EVERY_ADDRESS,
    port: hosting.Port = None,
    data: hosting.Data = None,
    https_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="For a phone that is the camera. Default: --port plus 443.")
    ] = None,
    open_browser: hosting.Open = False,
) -> None:
    """Run the table, and print the address and a QR code for the tablet."""
    from hardware.scales.settings import ScaleSettings
    from server.storage.folder import data_folder

    def prepare(app: "Services") -> None:
        devices, settings = app.devices, None
        if scale:
            before = devices.remembered_scale()
            is_same = before and before.port == scale
            settings = before if is_same else ScaleSettings(scale, frog_grams=before.frog_grams if before else None)
        devices.open(
            camera, settings, (app.profiles.named(table) or app.profiles.add_file(Path(table))) if table else None
        )
        app.table.start()

    hosting.run(data_folder(data), host, port, prepare, https_port=https_port, open_browser=open_browser)
