"""Random pads: any outline and size; flat, raised, cups, bowls, or cups on a stem."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.raster import Mesh, join
from training.scenes.shapes import at_height, band

_POINTS = 60
_ANGLES = np.linspace(0, 2 * np.pi, _POINTS, endpoint=False)
_FROM_NOTCH = np.minimum(_ANGLES, 2 * np.pi - _ANGLES)


def random_outline(rng: Generator) -> np.ndarray:
    """Points round the origin, the furthest at a distance of 1."""
    kind = rng.choice(["round", "polygon", "petals", "heart", "blob"], p=[0.14, 0.36, 0.2, 0.13, 0.17])
    reach = np.ones(_POINTS)
    if kind == "polygon":
        sector = 2 * np.pi / rng.choice([3, 4, 5, 6, 6, 10, 12, 12, 15])
        reach = np.minimum(1 / np.cos(_ANGLES % sector - sector / 2), 1.5)
    elif kind == "petals":
        lobes = np.abs(np.cos(_ANGLES * rng.choice([3, 4, 5, 6, 7, 10]) / 2)) ** rng.uniform(0.7, 2)
        reach = 1 + rng.uniform(0.08, 0.4) * lobes
    elif kind == "heart":
        cleft = rng.uniform(0.25, 0.55) * np.exp(-_FROM_NOTCH / rng.uniform(0.15, 0.5))
        reach = 1 - cleft + rng.uniform(0, 0.3) * np.exp((_FROM_NOTCH - np.pi) / 0.3)
    elif kind == "blob":
        reach = np.exp(
            sum(rng.normal(0, 0.22 / wave) * np.cos(wave * _ANGLES + rng.uniform(0, 7)) for wave in (2, 3, 5))
        )
    stretch = rng.uniform(0.65, 1) if rng.random() < 0.15 else 1
    outline = np.column_stack([np.cos(_ANGLES), stretch * np.sin(_ANGLES)]) * reach[:, None]
    return np.asarray(outline / np.linalg.norm(outline, axis=1).max())


@dataclass(frozen=True)
class PadBuild:
    """What the pads of one copy have in common. Heights are in pixels, and shares are of a pad's radius."""

    thickness: float
    face: float
    """The height of the printed side."""
    top: float
    """The height of the rim."""
    floor_share: float
    lip_share: float
    foot_share: float
    notch: np.ndarray
    """A factor on each point of the outline."""
    border: float

    @classmethod
    def random(cls, rng: Generator, unit: float) -> "PadBuild":
        kind = rng.choice(["flat", "raised", "cup", "bowl", "goblet"], p=[0.23, 0.2, 0.31, 0.16, 0.1])
        hollow, thickness = kind in ("cup", "bowl", "goblet"), unit * rng.uniform(0.08, 0.3)
        face = unit * rng.uniform(0.6, 2.8) if kind in ("raised", "goblet") else thickness
        depth = {"cup": (0.4, 2.4), "bowl": (1.2, 3), "goblet": (0.4, 1.4)}.get(kind, (0, 0))
        floor = rng.uniform(0.45, 0.78) if kind == "bowl" else rng.uniform(0.78, 1) if hollow else 1
        notch = np.ones(_POINTS)
        if not hollow and rng.random() < 0.6:
            notch -= rng.uniform(0.25, 0.7) * np.maximum(0, 1 - _FROM_NOTCH / rng.uniform(0.1, 0.3))
        foot = floor * rng.choice([0.2, 0.4, 0.6, 0.95])
        top = face + unit * rng.uniform(*depth)
        return cls(thickness, face, top, floor, rng.uniform(0.9, 0.97), foot, notch, rng.uniform(0.8, 1.6))

    @property
    def hollow(self) -> bool:
        return self.top > self.face

    def mesh(self, outline: np.ndarray, radius: float, colour: np.ndarray, texture: int, plain_walls: bool) -> Mesh:
        def ring(share: float, z: float) -> np.ndarray:
            return at_height(outline * self.notch[:, None] * radius * share, z)

        def uv(points: np.ndarray) -> np.ndarray:
            return np.asarray(points[..., :2] / (2 * radius * (1 + self.floor_share) / 2) + 0.5)

        edge, below = np.minimum(1, colour * self.border), self.face - self.thickness
        inner = self.floor_share * self.lip_share if self.hollow else 1
        parts = [
            band(ring(0, self.face), ring(inner, self.face), texture=texture, uv=uv),
            band(ring(self.floor_share, below), ring(1, self.top), colour=edge),
            band(ring(0, below), ring(self.floor_share, below), colour=edge),
            band(ring(self.foot_share, 0), ring(self.foot_share, below), colour=0.8 * colour),
            band(ring(0, 0), ring(self.foot_share, 0), colour=colour),
        ]
        if self.hollow:
            wall = {"colour": edge} if plain_walls else {"texture": texture, "uv": uv}
            parts += [
                band(ring(inner, self.face), ring(self.lip_share, self.top), **wall),
                band(ring(self.lip_share, self.top), ring(1, self.top), colour=edge),
            ]
        return join(parts)


@dataclass(frozen=True)
class LaidPad:
    mesh: Mesh
    centre: np.ndarray
    radius: float
    outline: np.ndarray
    """Where it lies, without its notch."""

    def depth_inside(self, xy: np.ndarray) -> float:
        return float(cv2.pointPolygonTest(self.outline.astype(np.float32), xy[:2].tolist(), True))
