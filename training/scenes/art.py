"""Random colours and prints: pond floors, pads and the faces of frogs. Colours are linear red-green-blue."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from benchmarks.artwork import artwork, stamp
from training.scenes.raster import INK, PLAIN, TEXTURE, Vector

Span = tuple[float, float]
_LINEAR = np.linspace(0, 1, 256, dtype=np.float32) ** 2.2
_TOY_PAINTS: tuple[tuple[Span, Span, Span], ...] = (
    ((0.97, 1.02), (0.7, 0.92), (0.65, 0.92)),  # Red
    ((0.05, 0.09), (0.72, 0.95), (0.85, 1)),  # Orange
    ((0.12, 0.17), (0.62, 0.95), (0.85, 1)),  # Yellow
    ((0.25, 0.42), (0.55, 0.9), (0.42, 0.8)),  # Green
    ((0.47, 0.54), (0.55, 0.95), (0.55, 0.85)),  # Turquoise
    ((0.57, 0.66), (0.6, 0.92), (0.55, 0.92)),  # Blue
    ((0.72, 0.82), (0.45, 0.8), (0.45, 0.8)),  # Purple
    ((0.88, 0.96), (0.3, 0.62), (0.85, 1)),  # Pink
    ((0, 1), (0, 0.5), (0.1, 0.32)),  # Black, or some other very dark colour
)


def colour(rng: Generator, hue: Span = (0, 1), saturation: Span = (0, 1), value: Span = (0.15, 1)) -> np.ndarray:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb, np.float32) ** 2.2


def bright(rng: Generator) -> np.ndarray:
    kind = rng.random()
    if kind < 0.13:
        return colour(rng, saturation=(0, 0.1), value=(0.85, 1))
    if kind < 0.21:
        return colour(rng, value=(0.02, 0.32))
    return colour(rng, saturation=(0.4, 0.95), value=(0.5, 1))


def leafy(rng: Generator) -> np.ndarray:
    return colour(rng, (0.17, 0.43), (0.4, 0.85), (0.4, 0.85))


def teams(rng: Generator, count: int, pad: np.ndarray) -> list[np.ndarray]:
    """Colours that a publisher could give the frogs: no two much alike. One is often white, black or `pad` green."""
    chosen = [colour(rng, saturation=(0, 0.08), value=(0.88, 1))] if rng.random() < 0.7 else []
    if rng.random() < 0.3:
        chosen.append(near(rng, pad * rng.uniform(0.4, 1), 0.35))
    if rng.random() < 0.45:
        chosen.append(colour(rng, value=(0.02, 0.2)))
    while len(chosen) < count:
        # Warm colours are the commonest, and lie close together.
        paint = bright(rng) if rng.random() < 0.65 else colour(rng, (0.9, 1.16), (0.45, 0.95), (0.7, 1))
        tints = [(each / (each.max() + 0.03)) ** (1 / 2.2) for each in (paint, *chosen)]
        if all(np.abs(tints[0] - other).max() > 0.25 for other in tints[1:]):
            chosen.append(paint)
    return [chosen[index] for index in rng.permutation(count)]


def toy_colours(rng: Generator, count: int) -> list[np.ndarray]:
    """White, and the plain paints that most games give their teams."""
    paints = [_TOY_PAINTS[index] for index in rng.choice(len(_TOY_PAINTS), count - 1, replace=False)]
    chosen = [colour(rng, (0.05, 0.2), (0, 0.1), (0.88, 1)), *(colour(rng, *paint) for paint in paints)]
    return [chosen[index] for index in rng.permutation(count)]


def linear(levels: np.ndarray) -> np.ndarray:
    return np.asarray(_LINEAR[levels])


def near(rng: Generator, base: np.ndarray, spread: float) -> np.ndarray:
    return np.asarray(np.clip(base * np.exp(rng.normal(0, spread, 3) + rng.normal(0, spread)), 0.001, 1), np.float32)


def clouds(rng: Generator, size: int, across: int, down: int | None = None) -> np.ndarray:
    coarse = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def _oval(
    canvas: np.ndarray,
    centre: Vector,
    axes: Vector,
    angle: float,
    ink: Vector,
    start: float = 0,
    end: float = 360,
    width: int = -1,
) -> None:
    at, size = (int(centre[0]), int(centre[1])), (max(1, int(axes[0])), max(1, int(axes[1])))
    cv2.ellipse(canvas, at, size, float(angle), start, end, [float(v) for v in ink], width)


def _line(canvas: np.ndarray, points: ArrayLike, ink: Vector, width: float) -> None:
    cv2.polylines(canvas, [np.array(points, np.int32)], False, [float(v) for v in ink], max(1, int(width)))


def _way(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def _flower(rng: Generator, canvas: np.ndarray, at: np.ndarray, radius: float, ink: np.ndarray) -> None:
    petals, width = rng.integers(5, 10), rng.uniform(0.18, 0.35)
    for angle in np.arange(petals) * 2 * np.pi / petals + rng.random():
        _oval(canvas, at + 0.55 * radius * _way(angle), (0.45 * radius, width * radius), np.degrees(angle), ink)
    _oval(canvas, at, (0.25 * radius,) * 2, 0, colour(rng, (0.1, 0.17), (0.6, 1), (0.8, 1)))


def floor(rng: Generator, size: int, unit: float, inks: list[np.ndarray], pad: np.ndarray) -> np.ndarray:
    """`unit` is a frog's radius. Some of the print has the frogs' own `inks`, or the colour of a `pad`."""
    base = colour(rng, (0.25, 0.65), (0.25, 0.8), (0.25, 0.7)) if rng.random() < 0.7 else colour(rng)
    mottle = rng.uniform(0, 0.25) * clouds(rng, size, 6) + rng.uniform(0, 0.12) * clouds(rng, size, 20)
    canvas = np.exp(mottle)[..., None] * base
    if (ground := rng.random()) < 0.14:
        canvas = linear(artwork("training").photo(rng, size))
    elif ground < 0.21:
        rows, columns = np.mgrid[:size, :size] / (unit * rng.uniform(1.8, 3.5))
        cos, sin = _way(rng.uniform(0, 2))
        canvas[(np.floor(cos * rows + sin * columns) + np.floor(cos * columns - sin * rows)) % 2 == 0] = colour(rng)
    leaf = near(rng, pad, 0.25) if rng.random() < 0.5 else leafy(rng)
    for _ in range(rng.integers(0, 16)):
        at, kind, angle = rng.uniform(0, size, 2), rng.random(), rng.uniform(0, 360)
        ink = near(rng, inks[rng.integers(len(inks))], 0.15) if rng.random() < 0.5 else bright(rng)
        if kind < 0.25:
            _oval(
                canvas, at, (unit * rng.uniform(0.6, 2.8),) * 2, angle, near(rng, leaf, 0.1), 0, rng.uniform(310, 350)
            )
        elif kind < 0.45:
            _flower(rng, canvas, at, unit * rng.uniform(0.6, 1.4), ink)
        elif kind < 0.6:
            _oval(canvas, at, (unit * rng.uniform(0.7, 1.5), unit * rng.uniform(0.3, 0.7)), angle, ink)
        elif kind < 0.8:
            for radius in unit * (rng.uniform(0.6, 1.5) + 0.3 * np.arange(3)):
                _oval(canvas, at, (radius, radius), angle, np.minimum(1, 1.8 * base + 0.08), 0, 280, 1)
        elif kind < 0.94:
            for _ in range(5):
                _line(canvas, [at, at + 3 * unit * _way(angle + rng.normal(0, 0.3))], near(rng, leaf, 0.3), 2)
        else:
            cv2.fillPoly(canvas, [(at + rng.normal(0, 1.5 * unit, (5, 2))).astype(np.int32)], ink.tolist())
    return np.asarray(canvas)


def add_drawings(rng: Generator, canvas: np.ndarray, count: int, widths: Span) -> None:
    for _ in range(count):
        drawing, at = artwork("training").drawing(rng), rng.uniform(0, len(canvas), 2)
        stamp(
            canvas, 0.9 * linear(drawing[..., :3]), drawing[..., 3] / 255, at, rng.uniform(*widths), rng.uniform(0, 360)
        )


def plain(rng: Generator, base: np.ndarray, grain: float) -> np.ndarray:
    """An opaque texture with streaks, like wood or a print stretched over a wall."""
    texture = np.ones((TEXTURE, TEXTURE, 4), np.float32)
    texture[..., :3] = np.exp(grain * clouds(rng, TEXTURE, 30, 3))[..., None] * base
    return texture


def wall_print(rng: Generator, card: np.ndarray, inks: list[np.ndarray]) -> np.ndarray:
    """Plain card, or the floor's art running up the wall."""
    texture = plain(rng, card, rng.uniform(0, 0.2))
    for column in rng.integers(0, TEXTURE, rng.integers(0, 6)):
        ink = inks[rng.integers(len(inks))] if rng.random() < 0.5 else bright(rng)
        low, high = (0, TEXTURE) if rng.random() < 0.6 else np.sort(rng.integers(0, TEXTURE, 2))
        texture[low:high, column : column + rng.integers(1, 10), :3] = ink
    if rng.random() < 0.2:
        add_drawings(rng, texture[..., :3], 5, (10, 30))
    return texture


def _clef(rng: Generator, typical: bool) -> np.ndarray:
    """A mask of some sign. A `typical` one has strokes as fine as a clef's, and the others may be far bolder."""
    mask, middle = np.zeros((TEXTURE, TEXTURE), np.uint8), np.array([TEXTURE / 2] * 2)
    reach, kind = rng.uniform(13, 33), rng.random()
    boldest = 2 + round(reach / 12) if typical else 7
    if kind < 0.25:
        origin = (int(48 - 0.7 * reach), int(48 + 0.7 * reach))
        cv2.putText(
            mask, str(rng.choice(list("&B9?3S8G$@"))), origin, 3, reach / 15, 255, int(rng.integers(2, boldest))
        )
    elif kind < 0.96:
        for _ in range(rng.integers(1, boldest)):
            at, axes = middle + rng.normal(0, 0.3 * reach, 2), reach * rng.uniform(0.25, 0.7, 2)
            _oval(mask, at, axes, rng.uniform(0, 360), [255], 0, rng.uniform(150, 330), int(rng.integers(1, boldest)))
        for _ in range(rng.integers(0, 4)):
            _oval(mask, middle + rng.normal(0, 0.5 * reach, 2), (rng.uniform(2, boldest),) * 2, 0, [255])
        for bar in range(rng.integers(0, 3)):
            x = 48 - 0.6 * reach + 8 * bar
            _line(mask, [(x, 48 - 0.8 * reach), (x, 48 + 0.8 * reach)], [255], rng.uniform(3, boldest + 2) / (1 + bar))
    return mask > 127


def pad_face(
    rng: Generator, base: np.ndarray, ink: np.ndarray | None, outline: np.ndarray, border: float, typical: bool
) -> np.ndarray:
    """`outline` reaches from -1 to 1. `border` is a factor on the colour along it. With no `ink` it has no clef."""
    middle = np.array([TEXTURE / 2] * 2)
    canvas = np.exp(rng.uniform(0, 0.08) * clouds(rng, TEXTURE, 8))[..., None] * base
    if not typical and rng.random() < 0.15:
        grain = linear(artwork("training").photo(rng, TEXTURE)).mean(2, keepdims=True) + 0.05
        canvas = np.minimum(1, canvas * (grain / grain.mean()) ** rng.uniform(0.2, 0.6))
    veins, dark = rng.integers(7, 15), base * rng.uniform(0.4, 1.1)
    for angle in np.arange(veins) * 2 * np.pi / veins:
        _line(canvas, [middle, middle + 44 * _way(angle)], dark, 1)
    _line(
        canvas, middle + 47 * np.vstack([outline, outline[:1]]), np.minimum(1, base * border), int(rng.integers(3, 9))
    )
    if rng.random() < 0.08:
        _flower(rng, canvas, middle + rng.normal(0, 16, 2), rng.uniform(7, 14), bright(rng))
    clef = _clef(rng, typical) & (ink is not None)
    canvas[clef] = 0 if ink is None else ink
    return np.dstack([canvas, np.where(clef, INK, PLAIN)]).astype(np.float32)


def obstacle(rng: Generator, size: int, unit: float) -> tuple[np.ndarray, np.ndarray]:
    """A hand, or a card dropped in the box: its colours and its mask."""
    mask, at, angle = np.zeros((size, size), np.uint8), rng.uniform(0.1, 0.9, 2) * size, rng.uniform(0, 7)
    if rng.random() < 0.25:
        card = cv2.boxPoints((at.tolist(), (unit * rng.uniform(2.5, 8, 2)).tolist(), float(np.degrees(angle))))
        cv2.fillPoly(mask, [card.astype(np.int32)], [1])
        if rng.random() < 0.5:
            return floor(rng, size, unit / 2, [bright(rng)], bright(rng)), mask
        return np.ones((size, size, 1), np.float32) * bright(rng), mask
    palm = at + 5 * unit * _way(angle)
    _line(mask, [palm, palm + 30 * unit * _way(angle)], [1], unit * rng.uniform(4, 7))
    for spread in np.linspace(-0.5, 0.5, rng.choice([1, 1, 2, 3, 4, 5])) * rng.uniform(0.6, 1.6):
        _line(mask, [palm, palm - unit * rng.uniform(4, 11) * _way(angle + spread)], [1], unit * rng.uniform(1, 2.4))
    skin = colour(rng, (0.02, 0.1), (0.2, 0.6), (0.3, 0.95)) if rng.random() < 0.8 else colour(rng)
    roundness = 1 - rng.uniform(0, 1) * (1 - cv2.blur(mask.astype(np.float32), (int(unit * rng.uniform(0.7, 2)),) * 2))
    return (roundness * np.exp(0.08 * clouds(rng, size, 8)))[..., None] * skin, mask


def frog_outline(rng: Generator, token: bool, typical: bool) -> np.ndarray:
    """A mask: a `token`, which is a block or a disc that mostly has eyes, or else a frog with legs."""
    mask, eyes = np.zeros((TEXTURE, TEXTURE), np.uint8), typical or rng.random() < 0.75
    if token and not typical and rng.random() < 0.12:
        across, down = rng.integers(22, 34, 2)
        mask[48 - down : 48 + down, 48 - across : 48 + across] = 1
        return mask
    if token:
        _oval(mask, (48, 48), (rng.uniform(28, 34), rng.uniform(28, 34)), 0, [1])
        apart, eye = rng.uniform(12, 20), rng.uniform(8, 13)
        for hand in (-1, 1) if eyes else ():
            _oval(mask, (48 + hand * apart, 23), (eye, eye), 0, [1])
        return mask
    _oval(mask, (48, 50), (rng.uniform(17, 27), rng.uniform(24, 33)), 0, [1])
    limbs = [(rng.uniform(7, 14), rng.uniform(-30, -22), rng.uniform(5, 9), rng.uniform(5, 9), 0.0)]
    limbs += [(rng.uniform(17, 26), rng.uniform(-17, -4), rng.uniform(9, 16), rng.uniform(5, 9), -rng.uniform(10, 60))]
    limbs += [(rng.uniform(16, 26), rng.uniform(12, 26), rng.uniform(12, 19), rng.uniform(6, 12), rng.uniform(20, 110))]
    for x, y, long, short, angle in limbs:
        for hand in (-1, 1):
            _oval(mask, (48 + hand * x, 48 + y), (long, short), hand * angle, [1])
    return mask


def frog_print(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """What is printed on every frog of a set: a factor on its colour, and white laid over it."""
    factor, white = np.ones((TEXTURE, TEXTURE), np.float32), np.zeros((TEXTURE, TEXTURE), np.float32)
    if rng.random() < 0.6:
        for _ in range(rng.integers(0, 9)):
            _oval(factor, rng.normal((48, 56), 10), (rng.uniform(1, 3.5),) * 2, 0, [rng.uniform(0.2, 0.6)])
        _oval(factor, (48, 40), rng.uniform(10, 24, 2), 0, [rng.uniform(0.1, 1)], 20, rng.choice([160, 380]), 2)
    if rng.random() < 0.85:
        apart, row, eye = rng.uniform(10, 19), rng.uniform(21, 30), rng.uniform(5, 11)
        for hand in (-1, 1):
            _oval(white, (48 + hand * apart, row), (eye, eye), 0, [0.9])
            _oval(white, (48 + hand * apart, row), (0.5 * eye,) * 2, 0, [0.01])
    return factor, white
