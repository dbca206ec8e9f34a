"""Numbers for the line charts that the pages draw as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core.standings import Standing
from server.team_colours import paint

WIDTH, HEIGHT = 600, 300


@dataclass(frozen=True)
class Line:
    label: str
    points: str
    paint: str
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

    lines = [Line(label, points(values), paint("", seat=seat)) for seat, (label, values) in enumerate(series)]
    return Chart(lines, low, high)


def score_chart(
    standings: Sequence[Standing], scores: Sequence[Sequence[int]], swatches: Mapping[str, str] | None = None
) -> Chart:
    """One point for each step that changed a score, in the teams' colours."""
    whole = [row for row in scores if len(row) == len(standings)] + [[each.score for each in standings]]
    rows = [row for index, row in enumerate(whole) if index == 0 or row != whole[index - 1]]
    chart = line_chart([(each.called, [row[seat] for row in rows]) for seat, each in enumerate(standings)])
    lines = [
        replace(line, last=each.score, paint=paint(each.colour, swatches, seat))
        for seat, (line, each) in enumerate(zip(chart.lines, standings, strict=True))
    ]
    return replace(chart, lines=lines)
