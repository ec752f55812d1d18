"""Coloured polygons, and the few solids that every model is made of."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

Vec = tuple[float, float, float]
Weights = Mapping[str, float]
Pixels = NDArray[np.float64]


@dataclass(frozen=True)
class Shape:
    """Faces that share their corners. Each has an sRGB colour, and each corner may have bones."""

    points: Sequence[Vec]
    faces: Sequence[Sequence[int]]
    colors: Sequence[int]
    weights: Sequence[Weights] = ()
    smooth: bool = False

    def warped(self, move: Callable[[float, float, float], Vec]) -> "Shape":
        return replace(self, points=[move(*point) for point in self.points])

    def at(self, dx: float, dy: float, dz: float) -> "Shape":
        return self.warped(lambda x, y, z: (x + dx, y + dy, z + dz))

    def scaled(self, sx: float, sy: float, sz: float) -> "Shape":
        return self.warped(lambda x, y, z: (x * sx, y * sy, z * sz))

    def turned(self, axis: str, degrees: float) -> "Shape":
        c = math.cos(math.radians(degrees))
        s = math.sin(math.radians(degrees))
        if axis == "x":
            return self.warped(lambda x, y, z: (x, c * y - s * z, s * y + c * z))
        if axis == "y":
            return self.warped(lambda x, y, z: (c * x + s * z, y, c * z - s * x))
        return self.warped(lambda x, y, z: (c * x - s * y, s * x + c * y, z))

    def mirrored(self) -> "Shape":
        """The same on the other side of x = 0, held by the right side's bones."""
        weights = [{other_side(bone): w for bone, w in it.items()} for it in self.weights]
        faces = [face[::-1] for face in self.faces]
        return replace(self.scaled(-1, 1, 1), faces=faces, weights=weights)

    def held_by(self, bone: str) -> "Shape":
        return replace(self, weights=[{bone: 1}] * len(self.points))

    def faceted(self) -> "Shape":
        return replace(self, smooth=False)

    def painted(self, paint: Callable[[float, float, float], int]) -> "Shape":
        """Colours each face by where its middle is."""
        middles = [np.mean([self.points[i] for i in face], axis=0) for face in self.faces]
        return replace(self, colors=[paint(*middle) for middle in middles])


@dataclass(frozen=True)
class Material:
    """A glTF material. Its maps are laid on from the nearest of six sides, `tile` metres wide."""

    name: str
    roughness: float = 0.85
    metallic: float = 0
    glow: int = 0
    glow_strength: float = 1
    color_map: Pixels | None = None
    normal_map: Pixels | None = None
    # Occlusion, roughness and metalness, in red, green and blue.
    surface_map: Pixels | None = None
    tile: float = 1


@dataclass(frozen=True)
class Part:
    """A named node. Each morph target says where it moves a point to."""

    name: str
    material: Material
    shapes: Sequence[Shape]
    morphs: Mapping[str, Callable[[float, float, float], Vec]] = field(default_factory=dict)


@dataclass(frozen=True)
class Character:
    """Parts on a skeleton, which gives each bone's parent and joint."""

    parts: Sequence[Part]
    bones: Mapping[str, tuple[str | None, Vec]]


@dataclass(frozen=True)
class Ring:
    """A slice of a `tube`. Its colour holds up to the next ring."""

    y: float
    radius: float
    color: int
    bones: Weights = field(default_factory=dict)
    x: float = 0
    z: float = 0


def other_side(bone: str) -> str:
    return bone.removesuffix("_l") + "_r" if bone.endswith("_l") else bone


def pair(shapes: Iterable[Shape]) -> list[Shape]:
    return [side for shape in shapes for side in (shape, shape.mirrored())]


def tube(rings: Sequence[Ring], sides: int) -> Shape:
    """Joins rings that are listed upwards. A ring of radius 0 is a single point."""
    points: list[Vec] = []
    weights: list[Weights] = []
    loops: list[list[int]] = []
    for ring in rings:
        count = sides if ring.radius else 1
        loops.append([len(points) + i % count for i in range(sides + 1)])
        for i in range(count):
            angle = math.tau * (i + 0.5) / sides
            x = ring.x + ring.radius * math.sin(angle)
            points.append((x, ring.y, ring.z + ring.radius * math.cos(angle)))
            weights.append(ring.bones)
    faces = [
        list(dict.fromkeys([low[i], low[i + 1], high[i + 1], high[i]]))
        for low, high in zip(loops, loops[1:], strict=False)
        for i in range(sides)
    ]
    colors = [ring.color for ring in rings[:-1] for _ in range(sides)]
    return Shape(points, faces, colors, weights, smooth=True)


def lathe(profile: Sequence[tuple[float, float]], color: int, sides: int) -> Shape:
    """Turns (radius, y) points about the Y axis."""
    return tube([Ring(y, radius, color) for radius, y in profile], sides)


def ball(x: float, y: float, z: float, color: int, sides: int = 8, rings: int = 5) -> Shape:
    """An ellipsoid with these three radii."""
    angles = [math.pi * i / rings for i in range(1, rings)]
    profile = [(0, -1), *((math.sin(a), -math.cos(a)) for a in angles), (0, 1)]
    return lathe(profile, color, sides).scaled(x, y, z)


def box(x: float, y: float, z: float, color: int) -> Shape:
    """A box of this size that stands on the origin."""
    points = [(i * x / 2, j * y, k * z / 2) for i in (-1, 1) for j in (0, 1) for k in (-1, 1)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return Shape(points, faces, [color] * 6)
