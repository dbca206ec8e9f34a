"""Numbers for the line charts that the pages draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.game import Standing

WIDTH, HEIGHT = 600, 220


@dataclass(frozen=True)
class Line:
    label: str
    points: str
    last: int | None = None
    """Shown after the label."""


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    low: float
    high: float


def line_chart(series: Sequence[tuple[str, Sequence[float]]], high: float = 1) -> Chart:
    everything = [value for _, values in series for value in values]
    low, high = min([0, *everything]), max([high, *everything])

    def points(values: Sequence[float]) -> str:
        values = [*values, *values] if len(values) == 1 else values
        spots = ((WIDTH * i / (len(values) - 1), HEIGHT * (high - v) / (high - low)) for i, v in enumerate(values))
        return " ".join(f"{x:.0f},{y:.0f}" for x, y in spots)

    return Chart([Line(label, points(values)) for label, values in series], low, high)


def score_chart(standings: Sequence[Standing], scores: Sequence[Sequence[int]]) -> Chart:
    """One point for each step that changed a score."""
    whole = [row for row in scores if len(row) == len(standings)]
    rows = [row for index, row in enumerate(whole) if index == 0 or row != whole[index - 1]]
    chart = line_chart([(each.name, [row[seat] for row in rows]) for seat, each in enumerate(standings)])
    return replace(chart, lines=[replace(line, last=s.score) for line, s in zip(chart.lines, standings, strict=True)])
