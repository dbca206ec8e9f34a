"""Where a point lies in the outline of a pad or the box. A camera's slant squashes both alike, so these hold."""

from collections.abc import Iterator, Sequence
from statistics import fmean

Point = tuple[float, float]
"""In thousandths of the picture's width, so that it holds at any resolution."""


def middle(outline: Sequence[Point]) -> Point:
    """The centre of its area, so that it does not matter where the outline's points crowd."""
    triangles = [(ax * by - bx * ay, ax + bx, ay + by) for (ax, ay), (bx, by) in _edges(outline)]
    area = sum(weight for weight, _, _ in triangles)
    if abs(area) < 1e-6:
        return fmean(x for x, _ in outline), fmean(y for _, y in outline)
    return sum(w * x for w, x, _ in triangles) / (3 * area), sum(w * y for w, _, y in triangles) / (3 * area)


def reach(xy: Point, outline: Sequence[Point]) -> float | None:
    """How far out the point lies: 0 at the middle, and 1 on the edge. None if the outline encloses nothing."""
    if len(outline) < 3:
        return None
    cx, cy = middle(outline)
    dx, dy = xy[0] - cx, xy[1] - cy
    shares = []
    for (ax, ay), (bx, by) in _edges([(x - cx, y - cy) for x, y in outline]):
        if abs(span := ax * by - ay * bx) > 1e-6:
            # The point as a mix of the edge's two ends. It lies behind this edge if it takes some of both.
            of_a, of_b = (dx * by - dy * bx) / span, (ax * dy - ay * dx) / span
            if min(of_a, of_b) >= -1e-9:
                shares.append(of_a + of_b)
    return min(shares, default=None)


def shrunk(outline: Sequence[Point], share: float) -> list[Point]:
    """The points whose `reach` is `share`."""
    cx, cy = middle(outline)
    return [(round(cx + share * (x - cx), 1), round(cy + share * (y - cy), 1)) for x, y in outline]


def in_another_view(xy: Point, corners: Sequence[Point], other_corners: Sequence[Point]) -> Point:
    """Where a point shows in another picture of the same four corners (a homography)."""
    fourth, other_fourth = _weights(corners[3], corners), _weights(other_corners[3], other_corners)
    if min(map(abs, [*fourth, *other_fourth, sum(fourth), sum(other_fourth)])) < 1e-6:
        return xy
    weights = [
        each * after / before for each, before, after in zip(_weights(xy, corners), fourth, other_fourth, strict=True)
    ]
    if abs(sum(weights)) < 1e-6:
        return xy
    across, down = zip(*other_corners[:3], strict=True)
    return fmean(across, weights), fmean(down, weights)


def _weights(xy: Point, corners: Sequence[Point]) -> list[float]:
    """The point as a mix of the first three corners (barycentric coordinates, not normalised)."""
    first, second, third = ((x - xy[0], y - xy[1]) for x, y in corners[:3])
    return [ax * by - ay * bx for (ax, ay), (bx, by) in _edges([second, third, first])]


def _edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], *outline[:1]], strict=True)
