"""Meshes of simple shapes, centred on the origin, for `assets.set_model`."""

import math
from collections.abc import Callable
from dataclasses import replace

from ._mesh import Mesh
from ._values import Vec3

_UP = Vec3(0.0, 1.0, 0.0)


def quad() -> Mesh:
    """1 x 1 in XY, facing +Z."""
    return _sheet(1, 1, lambda u, v: (Vec3(u - 0.5, 0.5 - v, 0.0), Vec3(0.0, 0.0, 1.0)))


def plane(cells: int = 1) -> Mesh:
    """1 x 1 in XZ, facing +Y, with `cells` a side (at least 1)."""
    cells = max(cells, 1)
    return _sheet(cells, cells, lambda u, v: (Vec3(u - 0.5, 0.0, v - 0.5), _UP))


def sphere(rings: int, sides: int) -> Mesh:
    """Of radius 1, with `rings` (at least 2) from pole to pole and `sides` (at least 3) round Y."""

    def vertex(u: float, v: float) -> tuple[Vec3, Vec3]:
        # The sine of the nearest float to pi is not quite 0.
        radius = math.sin(math.pi * v) if v < 1 else 0.0
        point = _outward(u) * radius + _UP * math.cos(math.pi * v)
        return point, point

    return _sheet(max(sides, 3), max(rings, 2), vertex)


def cylinder(sides: int) -> Mesh:
    """Of radius 1, from y = -1 to 1, with `sides` (at least 3) and both caps."""
    sides = max(sides, 3)
    wall = _sheet(sides, 1, lambda u, v: (_outward(u) + _UP * (1 - 2 * v), _outward(u)))
    return _capped(_capped(wall, sides, 1.0), sides, -1.0)


def cone(sides: int) -> Mesh:
    """From a base of radius 1 at y = -1 to a tip at y = 1, with `sides` (at least 3)."""

    def vertex(u: float, v: float) -> tuple[Vec3, Vec3]:
        return _outward(u) * v + _UP * (1 - 2 * v), (_outward(u) + _UP).normalized()

    sides = max(sides, 3)
    wall = _sheet(sides, 1, vertex)
    # The second triangle of each cell has two corners at the tip.
    indices = [index for at, index in enumerate(wall.indices) if at % 6 < 3]
    return _capped(replace(wall, indices=indices), sides, -1.0)


def _outward(share: float) -> Vec3:
    """The level unit vector that is a share of a turn from +X toward -Z. A whole turn is exact."""
    angle = math.tau * ((1 - share) % 1)
    return Vec3(math.cos(angle), 0.0, math.sin(angle))


def _sheet(columns: int, rows: int, vertex: Callable[[float, float], tuple[Vec3, Vec3]]) -> Mesh:
    """A grid of positions and normals, whose front is the side where u runs right and v down."""
    uvs = [(x / columns, y / rows) for y in range(rows + 1) for x in range(columns + 1)]
    positions, normals = zip(*(vertex(u, v) for u, v in uvs), strict=True)
    indices = []
    for row in range(rows):
        for column in range(columns):
            here = row * (columns + 1) + column
            below = here + columns + 1
            indices += [here, below, below + 1, here, below + 1, here + 1]
    return Mesh(positions, normals, uvs, indices=indices)


def _capped(mesh: Mesh, sides: int, y: float) -> Mesh:
    """Adds a disc at `y`, which is 1 or -1, facing away from the origin."""
    normal = _UP * y
    disc = [Vec3(), *(_outward(side / sides) for side in range(sides))]
    center = len(mesh.positions)
    indices = list(mesh.indices)
    for side in range(sides):
        here = center + 1 + side
        after = center + 1 + (side + 1) % sides
        indices += [center, here, after] if y > 0 else [center, after, here]
    return Mesh(
        positions=[*mesh.positions, *(point + normal for point in disc)],
        normals=[*mesh.normals, *(normal for _ in disc)],
        uvs=[*mesh.uvs, *((point.x / 2 + 0.5, point.z / 2 + 0.5) for point in disc)],
        indices=indices,
    )
