"""Ground made of a grid of heights, which the host draws with the scene.

A terrain is named like a made asset. It outlives scene loads, and its edits are part of snapshots.

    ground = Terrain("my:ground", Grid(33, 33), lambda x, z: 0.01 * x * z)
    ground.set_layer(0, "grass", repeat=5)
    if hit := ground.raycast(Vec3(0, 20, 10), Vec3(0, -1, -1)):
        ground.edit_circle(hit.x, hit.z, 5, lambda distance, height: height - (5 - distance))
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from wit_world.imports import terrain as _host

from ._tags import TerrainConfigure, TerrainCreate
from ._values import Vec3, f32, record
from ._words import bits, floats


@dataclass(frozen=True)
class Area:
    """A rectangle of samples, from its first column and row."""

    column: int
    row: int
    columns: int
    rows: int

    def samples(self) -> Iterator[tuple[int, int]]:
        """The column and row of each, row by row."""
        for row in range(self.row, self.row + self.rows):
            for column in range(self.column, self.column + self.columns):
                yield column, row

    def raw(self) -> _host.Area:
        """As the raw bindings' record."""
        return _host.Area(self.column, self.row, self.columns, self.rows)


@dataclass(frozen=True)
class Grid:
    """Where a terrain's samples lie, and how they are cut into chunks."""

    columns: int
    """Samples along x: a multiple of `chunk_size`, plus 1."""
    rows: int
    """Samples along z, likewise."""
    spacing: float = 1.0
    """The distance between neighbouring samples."""
    center: Vec3 = Vec3()
    """The middle of the grid. Its y adds to every height."""
    chunk_size: int = 32
    """The cells a side of a chunk: a power of two from 2."""
    levels: int | None = None
    """The levels of detail; by default 4, or as many as a chunk allows."""
    detail_distance: float | None = None
    """Where level 1 starts; by default 8 chunks away. Each later level starts twice as far."""

    def position(self, column: int, row: int) -> tuple[float, float]:
        """The x and z of a sample."""
        x = self.center.x + (column - (self.columns - 1) / 2) * self.spacing
        z = self.center.z + (row - (self.rows - 1) / 2) * self.spacing
        return x, z

    def nearest(self, x: float, z: float) -> tuple[int, int]:
        """The column and row of the sample nearest to a point."""
        first_x, first_z = self.position(0, 0)
        column = round((x - first_x) / self.spacing)
        row = round((z - first_z) / self.spacing)
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)


@dataclass(frozen=True)
class Edit:
    """What an edit did: how many samples changed, and how many chunks were rebuilt."""

    samples: int = 0
    chunks: int = 0


class Terrain:
    """A terrain in the host. The heights of samples leave out the centre's y."""

    def __init__(
        self, name: str, grid: Grid, heights: Iterable[float] | Callable[[float, float], float]
    ) -> None:
        """Makes a visible, white terrain, or replaces one.

        `heights` go row by row, or are a function of each sample's x and z.
        """
        self.name = name
        self.grid = grid
        if callable(heights):
            samples = Area(0, 0, grid.columns, grid.rows).samples()
            heights = [heights(*grid.position(*sample)) for sample in samples]
        _host.create(name, grid.columns, grid.rows, bits(*heights), _settings(grid))

    def remove(self) -> None:
        """Releases it."""
        _host.remove(self.name)

    def set_visible(self, visible: bool) -> None:
        """Shows or hides it. A hidden terrain still answers questions."""
        _host.configure(self.name, [TerrainConfigure.VISIBLE, int(visible)])

    def set_smooth(self, *, splat_map: bool, layers: bool) -> None:
        """Chooses bilinear filtering, as at first, or nearest."""
        words = [TerrainConfigure.MAP_FILTER, int(splat_map)]
        words += [TerrainConfigure.LAYER_FILTER, int(layers)]
        _host.configure(self.name, words)

    def set_splat_map(self, texture: str) -> None:
        """Names the texture whose red, green, blue and alpha weigh layers 0 to 3."""
        _host.set_splat_map(self.name, texture)

    def set_layer(
        self, layer: int, texture: str, *, repeat: float = 8.0, roughness: float = 0.9
    ) -> None:
        """Sets layer 0 to 3. Its texture repeats after the length `repeat`."""
        _host.set_layer(self.name, layer, texture, repeat, roughness)

    def height(self, x: float, z: float) -> float:
        """The ground's y at a point. Beyond an edge the ground continues level."""
        return _host.height(self.name, x, z)

    def normal(self, x: float, z: float) -> Vec3:
        """The ground's unit normal at the sample nearest to a point."""
        return Vec3.of(_host.normal(self.name, x, z))

    def raycast(self, origin: Vec3, direction: Vec3, reach: float | None = None) -> Vec3 | None:
        """Where a ray first meets the ground. `reach` defaults to twice the terrain's diagonal."""
        hit = _host.raycast(self.name, record(origin), record(direction), reach)
        return None if hit is None else Vec3.of(hit)

    def level(self, chunk: int) -> int:
        """A chunk's level of detail in this frame. Only `draw` may ask."""
        return _host.level(self.name, chunk)

    def heights(self, area: Area) -> list[float]:
        """The heights of an area, row by row."""
        return floats(_host.heights(self.name, area.raw()))

    def set_heights(self, area: Area, heights: Iterable[float]) -> int:
        """Replaces the heights of an area, and returns how many chunks that rebuilt."""
        return _host.set_heights(self.name, area.raw(), bits(*heights))

    def edit(self, area: Area, change: Callable[[float, float, float], float]) -> Edit:
        """Gives each sample of an area the height `change(x, z, height)`.

        Only the chunks around those that change are rebuilt.
        """
        old = dict(zip(area.samples(), self.heights(area), strict=True))
        new = {at: f32(change(*self.grid.position(*at), height)) for at, height in old.items()}
        changed = [at for at in old if new[at] != old[at]]
        if not changed:
            return Edit()
        least = _around(changed)
        return Edit(len(changed), self.set_heights(least, (new[at] for at in least.samples())))

    def edit_circle(
        self, x: float, z: float, radius: float, change: Callable[[float, float], float]
    ) -> Edit:
        """Gives each sample nearer than `radius` to a point the height `change(distance, height)`.

        The distance is level, and the point may lie outside the terrain.
        """

        def change_within(sample_x: float, sample_z: float, height: float) -> float:
            distance = math.hypot(sample_x - x, sample_z - z)
            return change(distance, height) if distance < radius else height

        first = self.grid.nearest(x - radius, z - radius)
        last = self.grid.nearest(x + radius, z + radius)
        return self.edit(_around([first, last]), change_within)


def _around(samples: list[tuple[int, int]]) -> Area:
    """The least area that holds these columns and rows."""
    columns, rows = zip(*samples, strict=True)
    column = min(columns)
    row = min(rows)
    return Area(column, row, max(columns) - column + 1, max(rows) - row + 1)


def _settings(grid: Grid) -> list[int]:
    words = [TerrainCreate.SPACING, *bits(grid.spacing)]
    words += [TerrainCreate.CENTRE, *bits(*grid.center)]
    words += [TerrainCreate.CHUNK_SIZE, grid.chunk_size]
    if grid.levels is not None:
        words += [TerrainCreate.LEVELS, grid.levels]
    if grid.detail_distance is not None:
        words += [TerrainCreate.DETAIL_DISTANCE, *bits(grid.detail_distance)]
    return words
