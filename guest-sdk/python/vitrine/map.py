"""The current tile map. Columns run along +X and rows along -Y, from 0.

A game on a grid asks for a tag before it moves:

    column, row = map.cell(ahead.x, ahead.y)
    if not map.has(column, row, "solid"):
        map.set(column, row, "soil")

A map from an editor is in place when its scene's behaviours start, and any other after that. While
there is none, any function but `name` and `load` ends the run.
"""

import json
from dataclasses import dataclass
from typing import Any

from componentize_py_types import Err
from wit_world.imports import map as _host
from wit_world.imports.map import layers, name, neighbours, terrains, tile

from ._values import Aabb, Vec3

__all__ = [
    "Object", "bounds", "cell", "center", "get", "has", "inside", "layers", "load", "name",
    "neighbours", "object", "objects", "origin", "props", "set", "size", "tags", "terrain_tags",
    "terrains", "tile", "tile_props", "value", "z",
]  # fmt: skip


@dataclass(frozen=True)
class Object:
    """A named place on the map, such as a door or a place to start."""

    name: str
    column: int
    row: int
    columns: int
    rows: int
    tags: tuple[str, ...]
    props: dict[str, Any]

    def contains(self, column: int, row: int) -> bool:
        """Whether it covers a cell."""
        return 0 <= column - self.column < self.columns and 0 <= row - self.row < self.rows


def load(name: str | None) -> None:
    """Replaces the map with a fresh one from its file, or removes it. The entities stay.

    Raises `LookupError` in a world, or if there is no such map, after which there is none.
    """
    try:
        _host.load(name)
    except Err as refusal:
        raise LookupError(refusal.value) from None


def origin() -> Vec3:
    """Its top left corner."""
    return Vec3.of(_host.origin())


def bounds(object: str | None = None) -> Aabb:
    """The box around its layers, or around one of its objects."""
    if object is None:
        return Aabb.of(_host.bounds())
    return Aabb.of(_host.object_bounds(_index("object", object, _host.objects())))


def size(layer: str | None = None) -> tuple[int, int]:
    """The columns and rows of the map, or of a layer."""
    index = _layer(layer)
    return _host.size() if index is None else _host.layer_size(index)


def z(layer: str) -> float:
    """Where a layer lies. An entity at this z is drawn over it, and under the next."""
    return _host.layer_z(_index("layer", layer, layers()))


def props(layer: str | None = None) -> dict[str, Any]:
    """The properties of the map, or of a layer."""
    index = _layer(layer)
    return dict(json.loads(_host.props() if index is None else _host.layer_props(index)))


def cell(x: float, y: float, layer: str | None = None) -> tuple[int, int]:
    """The cell of a point, which may be off the map. A layer may have a grid of its own."""
    index = _layer(layer)
    return _host.cell(x, y) if index is None else _host.layer_cell(index, x, y)


def center(column: int, row: int, layer: str | None = None) -> tuple[float, float]:
    """The x and y of a cell's centre, also of one off the map."""
    index = _layer(layer)
    return _host.center(column, row) if index is None else _host.layer_center(index, column, row)


def inside(column: int, row: int, layer: str | None = None) -> bool:
    """Whether a cell is on the map, or on a layer."""
    columns, rows = size(layer)
    return 0 <= column < columns and 0 <= row < rows


def value(column: int, row: int, layer: str | None = None) -> int:
    """A cell's IntGrid value or tile's id in a layer, by default the first; 0 if it is empty."""
    terrain = _host.get(_layer(layer) or 0, column, row)
    return 0 if terrain is None else _host.terrain_value(terrain)


def tile_props(column: int, row: int, layer: str | None = None) -> dict[str, Any]:
    """The properties of a cell's tile in a layer, by default the first."""
    terrain = _host.get(_layer(layer) or 0, column, row)
    return {} if terrain is None else dict(json.loads(_host.terrain_props(terrain)))


def get(column: int, row: int, layer: str | None = None) -> str | None:
    """A cell's terrain in a layer, by default the first; `None` if it is empty or off the map."""
    terrain = _host.get(_layer(layer) or 0, column, row)
    return None if terrain is None else terrains()[terrain]


def set(column: int, row: int, terrain: str | None, layer: str | None = None) -> None:
    """Paints or empties a cell of a layer, by default the first. Off the map is an `IndexError`."""
    columns, rows = cells = _host.layer_size(_layer(layer) or 0)
    if not (0 <= column < columns and 0 <= row < rows):
        raise IndexError(f"the cell ({column}, {row}) is off the map of size {cells}")
    index = None if terrain is None else _index("terrain", terrain, terrains())
    _host.set(_layer(layer) or 0, column, row, index)


def has(column: int, row: int, tag: str, layer: str | None = None) -> bool:
    """Whether a cell has a tag, in a layer or else in any. False off the map."""
    return _host.has(_layer(layer), column, row, tag)


def tags(column: int, row: int, layer: str | None = None) -> list[str]:
    """A cell's tags, in a layer or else in all, sorted."""
    return _host.tags(_layer(layer), column, row)


def terrain_tags(terrain: str) -> list[str]:
    """A terrain's own tags, without those of a layer."""
    return _host.terrain_tags(_index("terrain", terrain, terrains()))


def objects(tag: str | None = None) -> list[Object]:
    """Its objects, or those with a tag, in file order."""
    named = enumerate(_host.objects())
    return [_object(at, name) for at, name in named if tag is None or tag in _host.object_tags(at)]


def object(name: str) -> Object | None:
    """The object with this name."""
    names = _host.objects()
    return _object(names.index(name), name) if name in names else None


def _object(index: int, name: str) -> Object:
    given = json.loads(_host.object_props(index))
    return Object(name, *_host.object_area(index), tuple(_host.object_tags(index)), given)


def _layer(name: str | None) -> int | None:
    return None if name is None else _index("layer", name, layers())


def _index(what: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise LookupError(f"the map has no {what} {name!r}; it has {', '.join(names)}")
    return names.index(name)
