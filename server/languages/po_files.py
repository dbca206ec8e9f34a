"""The catalogues on disk. They are compiled in memory, so there is no second file to fall behind."""

import re
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from server.errors import Refusal

_WELL_FORMED = re.compile(r'|#.*|(msg\w+(\[\d\])?\s+)?"([^"\\]|\\.)*"')
_RECORDED_DATES = re.compile(rb'^"(POT-Creation-Date|PO-Revision-Date|Generated-By): .*\n', re.MULTILINE)


def read(path: Path) -> Catalog:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
        # Babel would take any last character for the closing quotation mark.
        for number, line in enumerate(lines):
            if not _WELL_FORMED.fullmatch(line.strip()):
                raise PoFileError("badly quoted", Catalog(), line, number)
        return read_po(lines, path.stem, abort_invalid=True)
    except PoFileError as fault:
        problem = f"line {fault.lineno + 1} is not understood. Check its quotation marks"
    except UnicodeDecodeError:
        problem = "it is not saved as UTF-8. Save it again, and choose that encoding"
    except (OSError, ValueError) as fault:
        problem = str(fault)
    raise Refusal(f"{path} cannot be read: {problem}.")


def compiled(catalogue: Catalog) -> NullTranslations:
    """An empty or fuzzy entry stays English."""
    content = BytesIO()
    write_mo(content, catalogue)
    content.seek(0)
    return GNUTranslations(content)


def write(path: Path, catalogue: Catalog) -> None:
    """With no dates or line numbers, so that the file changes only when a sentence does."""
    content = BytesIO()
    write_po(content, catalogue, width=0, include_lineno=False)
    draft = path.with_suffix(".part")
    try:
        draft.write_bytes(_RECORDED_DATES.sub(b"", content.getvalue()))
        draft.replace(path)
    except OSError as fault:
        raise Refusal(f"{path} cannot be written: {fault.strerror}. Work in a copy of Swampside's folder.") from None
