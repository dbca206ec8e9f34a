"""`swampside translations`: brings each language's catalogue up to date, and says what is left to do in it."""

from typing import Annotated

import typer

_MOST_LISTED = 5


def command(
    language: Annotated[
        str | None, typer.Argument(help="A code such as de or pt_BR. A new one starts a catalogue. Default: all.")
    ] = None,
    tidy: Annotated[bool, typer.Option("--tidy", help="Delete the translations of English that is gone.")] = False,
) -> None:
    """Copy new English sentences into the catalogues, and check the translations. Exits with 1 if work is left."""
    from server.languages import CATALOGUES, upkeep
    from server.languages.extraction import extract

    paths = [upkeep.add(CATALOGUES, language)] if language else sorted(CATALOGUES.glob("*.po"))
    english, finished = extract(), True
    for path in paths:
        catalogue = upkeep.update(path, english, tidy)
        missing, stale = upkeep.missing(catalogue, english), upkeep.stale(catalogue, english)
        mistakes = list(upkeep.mistakes(catalogue))
        print(f"{path}\n  {len(english) - len(missing):,} of {len(english):,} sentences are translated.")
        for entry in missing[:_MOST_LISTED]:
            print(f"  To do: {entry.id}")
        for entry, mistake in mistakes:
            print(f"  Mistake: {entry.string}\n    {mistake}")
        if stale:
            print(f"  No longer used: {len(stale):,}, at the file's end. Take what helps, then run this with --tidy.")
        finished &= not (missing or stale or mistakes)
    if not finished:
        raise typer.Exit(1)
