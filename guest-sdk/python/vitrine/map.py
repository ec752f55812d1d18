"""The current tile map. Columns run along +X and rows along -Y, from 0.

Nothing collides with cells, so ask for a tag before moving:

    column, row = map.cell(ahead.x, ahead.y)
    if not map.has(column, row, "solid"):
        map.set(column, row, "soil")

A scene's map is put in place after its behaviours have started. While there is none, any function
but `name` and `load` ends the run.
"""

import json
from dataclasses import dataclass

from componentize_py_types import Err
from wit_world.imports import map as _host
from wit_world.imports.map import cell, center, layers, name, size, terrains, tile

from ._values import Vec3

__all__ = [
    "Object", "cell", "center", "get", "has", "inside", "layers", "load", "name", "object",
    "objects", "origin", "set", "size", "tags", "terrains", "tile",
]  # fmt: skip


@dataclass(frozen=True)
class Object:
    """A named rectangle of cells, such as a door or a place to start. It is never drawn."""

    name: str
    column: int
    row: int
    columns: int
    rows: int
    tags: tuple[str, ...]
    props: dict[str, str | bool | float]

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


def inside(column: int, row: int) -> bool:
    """Whether a cell is on the map."""
    columns, rows = size()
    return 0 <= column < columns and 0 <= row < rows


def get(column: int, row: int, layer: str | None = None) -> str | None:
    """A cell's terrain in a layer, by default the first; `None` if it is empty or off the map."""
    terrain = _host.get(_layer(layer) or 0, column, row)
    return None if terrain is None else terrains()[terrain]


def set(column: int, row: int, terrain: str | None, layer: str | None = None) -> None:
    """Paints or empties a cell of a layer, by default the first. Off the map is an `IndexError`."""
    if not inside(column, row):
        raise IndexError(f"the cell ({column}, {row}) is off the map of size {size()}")
    index = None if terrain is None else _index("terrain", terrain, terrains())
    _host.set(_layer(layer) or 0, column, row, index)


def has(column: int, row: int, tag: str, layer: str | None = None) -> bool:
    """Whether a cell's terrain has a tag, in a layer or else in any. False off the map."""
    return _host.has(_layer(layer), column, row, tag)


def tags(column: int, row: int, layer: str | None = None) -> list[str]:
    """A cell's tags, in a layer or else in all, sorted."""
    index = _layer(layer)
    indices = range(len(layers())) if index is None else [index]
    found = (_host.get(index, column, row) for index in indices)
    return sorted({tag for it in found if it is not None for tag in _host.terrain_tags(it)})


def objects(tag: str | None = None) -> list[Object]:
    """Its objects, or those with a tag, in file order."""
    named = enumerate(_host.objects())
    return [_object(at, name) for at, name in named if tag is None or tag in _host.object_tags(at)]


def object(name: str) -> Object | None:
    """The object with this name."""
    names = _host.objects()
    return _object(names.index(name), name) if name in names else None


def _object(index: int, name: str) -> Object:
    props = json.loads(_host.object_props(index))
    return Object(name, *_host.object_area(index), tuple(_host.object_tags(index)), props)


def _layer(name: str | None) -> int | None:
    return None if name is None else _index("layer", name, layers())


def _index(what: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise LookupError(f"the map has no {what} {name!r}; it has {', '.join(names)}")
    return names.index(name)
