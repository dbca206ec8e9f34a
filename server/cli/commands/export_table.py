"""`swampside export-table`: a table's kept rounds, as a test table."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from server.cli import hosting
from server.errors import Refusal


def command(
    out: Annotated[Path, typer.Option(help="A new or empty folder.")] = Path("exported-table"),
    table: Annotated[str | None, typer.Option(help="A calibrated table's name. Default: the one in use.")] = None,
    data: hosting.Data = None,
) -> None:
    """Write a table's calibration pictures, round pictures and corrected results to a folder."""
    from core.messages import plural
    from core.words import listed
    from server.storage.database import FILE_NAME, Database
    from server.storage.folder import TABLES, data_folder
    from server.storage.games import GameRows
    from server.storage.pictures import Pictures
    from server.storage.profiles import Profiles
    from server.storage.settings import Settings
    from server.table.export import table_files

    folder = data_folder(data)
    profiles = Profiles(folder / TABLES)
    if not (folder / FILE_NAME).is_file() or not profiles.all():
        raise Refusal(f"There is no calibrated table in {folder}. Play on one first, or name its folder with --data.")
    with closing(Database(folder / FILE_NAME)) as database:
        id = profiles.named(table) if table else Settings(database).get("table")
        if not id:
            raise Refusal(f"Choose a table with --table: {listed((each.name for each in profiles.all()), 'or')}.")
        rounds = 0
        try:
            if out.exists() and any(out.iterdir()):
                raise Refusal(f"{out} is not empty. Name a new folder with --out.")
            for name, content in table_files(id, profiles.load(id), Pictures(database), GameRows(database)):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (out / name).write_bytes(content)
                rounds += name.endswith("-end.jpg")
        except OSError as fault:
            raise Refusal(f"Cannot write to {out}: {fault.strerror}. Name another folder with --out.") from None
    checked = plural("{n:,} checked round", "{n:,} checked rounds", rounds)
    print(f"Wrote the calibration and {checked} to {out}. Look at the pictures before sharing them.")
