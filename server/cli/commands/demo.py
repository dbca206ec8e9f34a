"""`swampside demo`: everything, on a simulated table."""

from server.cli import hosting


def command(
    host: hosting.Host = hosting.EVERY_ADDRESS,
    port: hosting.Port = None,
    data: hosting.Data = None,
    open_browser: hosting.Open = False,
) -> None:
    """Try it with no hardware. Demo games are kept apart from real ones."""
    from server.storage.folder import data_folder

    hosting.run(
        data_folder(data) / "demo", host, port, lambda app: app.start_demo(), demo=True, open_browser=open_browser
    )
