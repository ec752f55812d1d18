"""What a physics engine inside the game needs of the scene. The host simulates nothing."""

import json
from collections.abc import Iterable
from typing import Any

from wit_world.imports import bodies as _host

from ._entity import Entity
from ._values import Aabb
from ._words import floats

__all__ = ["changes", "local_bounds", "map_shapes", "places", "terrain_grid"]


def changes() -> dict[str, Any]:
    """What has happened in this tick since the last call, as `wit/bodies.wit` describes it."""
    found: dict[str, Any] = json.loads(_host.changes() or "{}")
    return found


def places(entities: Iterable[Entity]) -> list[list[float] | None]:
    """For each: None if it is dead, 12 numbers of a world matrix, or 10 if it has no parent."""
    words = iter(_host.places([entity.id for entity in entities]))
    found: list[list[float] | None] = []
    for form in words:
        if form == 2:
            next(words)
        found.append(floats([next(words) for _ in range(8 + 2 * form)]) if form else None)
    return found


def local_bounds(entity: Entity) -> Aabb | None:
    """An entity's box in its own space: its hitbox, or else its sprite's or its model's."""
    box = _host.local_bounds(entity.id)
    return None if box is None else Aabb.of(box)


def terrain_grid(name: str) -> tuple[int, int, float, list[float], list[float]] | None:
    """A terrain's columns, rows, spacing, centre and heights."""
    words = _host.terrain_grid(name)
    if not words:
        return None
    numbers = floats(words[2:])
    return words[0], words[1], numbers[0], numbers[1:4], numbers[4:]


def map_shapes(*tags: str) -> list[list[tuple[float, float]]]:
    """The corners of each of the map's shapes that has one of the tags, by default `solid`."""
    words = iter(_host.map_shapes(list(tags)))
    shapes = (floats([next(words) for _ in range(2 * corners)]) for corners in words)
    return [list(zip(shape[::2], shape[1::2], strict=True)) for shape in shapes]
