"""Rays in 3D, at the triangles of the entities' models and of the terrains.

if hit := rays.cast(me.position, Vec3(0, -1, 0), reach=2, ignore=me):
    me.position = hit.point
"""

from dataclasses import dataclass

from wit_world.imports import rays as _host

from ._entity import Entity, stage
from ._values import Vec3, record
from ._words import Tags, tag_list

__all__ = ["Hit", "cast"]

_FARTHEST = 1e9


@dataclass(frozen=True, slots=True)
class Hit:
    """The first triangle on a ray, with its normal on the ray's side, and whose it is."""

    point: Vec3
    distance: float
    normal: Vec3
    entity: Entity | None
    terrain: str | None


def cast(
    origin: Vec3,
    direction: Vec3,
    *,
    reach: float = _FARTHEST,
    tags: Tags = (),
    ignore: Entity | None = None,
) -> Hit | None:
    """The first visible thing on a ray, or the first with one of `tags`, hidden or not.

    The tag `terrain` picks the terrains. `ignore` leaves out an entity and its descendants.
    """
    left_out = ignore.id if ignore else 0
    reach = min(reach, _FARTHEST)
    hit = _host.cast(record(origin), record(direction), reach, left_out, tag_list(tags))
    if hit is None:
        return None
    point, distance, normal, (id, terrain) = hit
    entity = stage.entity(id) if id else None
    return Hit(Vec3.of(point), distance, Vec3.of(normal), entity, terrain or None)
