"""Reads a still picture: which frogs lie where, and what is in doubt."""

from collections.abc import Mapping

from vision.errors import CannotSee
from vision.model import TableModel
from vision.reading import Image, Reading
from vision.scene import Scene, survey
from vision.verdict import judge


def read(
    table: TableModel, image: Image, start: Scene | None = None, thrown: Mapping[str, int] | None = None
) -> Reading:
    """Every frog in the box, those left there at the `start` too. Any that were `thrown` but do not show are hidden."""
    if unknown := [colour for colour, count in (thrown or {}).items() if count and colour not in table.colours]:
        raise CannotSee(
            f"This table knows no {unknown[0]} frogs, only {', '.join(table.colours)}. Calibrate it with all its frogs."
        )
    sight = survey(table, image, start)
    return judge(table, sight, thrown)
