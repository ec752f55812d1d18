"""Movement in the XY plane, among the map's shapes and the entities' boxes.

    slid = motion.slide(me, self.velocity + Vec2(0, -900 * run.dt()))
    self.velocity = slid.velocity

`tags` picks whatever has one of them. Unless a function says otherwise, none means `solid` and
`one-way`.
"""

from dataclasses import dataclass

from wit_world.imports import motion as _host

from ._entity import Entity, stage
from ._values import Vec2, Vec3
from ._words import Tags, flags, floats, tag_list

__all__ = ["Found", "Hit", "Slid", "carry", "cast", "path", "query", "slide", "touching"]


@dataclass(frozen=True, slots=True)
class Slid:
    """How a move ended: what is left of the velocity, and what it met."""

    velocity: Vec2
    floor: bool
    ceiling: bool
    left: bool
    right: bool
    stuck: bool
    normal: Vec2
    ground: Entity | None
    obstacle: Entity | None


@dataclass(frozen=True, slots=True)
class Hit:
    """The first thing on a ray. The normal is zero if the ray begins inside it."""

    point: Vec2
    distance: float
    normal: Vec2
    entity: Entity | None
    cell: tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class Found:
    """What overlaps a rectangle. Both lists are empty if only an object of the map does."""

    entities: list[Entity]
    cells: list[tuple[int, int]]


def slide(
    me: Entity,
    velocity: Vec2,
    *,
    tags: Tags = (),
    steepest: float = 1.2,
    drop: bool = False,
    top_down: bool = False,
) -> Slid:
    """Moves an entity for one tick, sliding along what it meets, and tags it `mover`."""
    position, left, sides, (x, y, ground, obstacle) = _host.slide(
        me.id, _pair(velocity), steepest, flags(drop, top_down), tag_list(tags)
    )
    me.position = Vec3.of(position)
    return Slid(
        velocity=Vec2(*left),
        floor=bool(sides & 1),
        ceiling=bool(sides & 2),
        left=bool(sides & 4),
        right=bool(sides & 8),
        stuck=bool(sides & 16),
        normal=Vec2(x, y),
        ground=_entity(ground),
        obstacle=_entity(obstacle),
    )


def carry(platform: Entity, to: Vec2, tags: Tags = ()) -> list[Entity]:
    """Moves a platform, with each `mover` on it or in its way. Returns those that it crushed."""
    words = _host.carry(platform.id, _pair(to), tag_list(tags))
    platform.position = Vec3(to.x, to.y, platform.position.z)
    crushed = []
    for at in range(0, len(words), 4):
        mover = stage.entity(words[at])
        x, y = floats(words[at + 1 : at + 3])
        mover.position = Vec3(x, y, mover.position.z)
        if words[at + 3]:
            crushed.append(mover)
    return crushed


def cast(start: Vec2, end: Vec2, *, tags: Tags = (), ignore: Entity | None = None) -> Hit | None:
    """The first thing on the line between two points."""
    hit = _host.cast(_pair(start), _pair(end), ignore.id if ignore else 0, tag_list(tags))
    if hit is None:
        return None
    (x, y, distance), normal, id, cell = hit
    return Hit(Vec2(x, y), distance, Vec2(*normal), _entity(id), cell)


def query(corner: Vec2, opposite: Vec2, tags: Tags = ()) -> Found | None:
    """What overlaps the rectangle between two corners. With no tags, everything counts."""
    return _found(*_host.query(_pair(corner), _pair(opposite), tag_list(tags)))


def touching(me: Entity, tags: Tags = ()) -> Found | None:
    """As `query`, for an entity's box as it is now, and without the entity."""
    return _found(*_host.touching(me.id, tag_list(tags)))


def path(start: Vec2, end: Vec2, *, diagonal: bool = False, tags: Tags = ()) -> list[Vec2] | None:
    """The centres of the cells on a shortest way around what is `solid`, without the first."""
    words = _host.path(_pair(start), _pair(end), diagonal, tag_list(tags))
    if words is None:
        return None
    numbers = floats(words)
    return [Vec2(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _pair(point: Vec2) -> tuple[float, float]:
    return point.x, point.y


def _entity(id: int) -> Entity | None:
    return stage.entity(id) if id else None


def _found(ids: list[int], cells: list[tuple[int, int]], is_map: bool) -> Found | None:
    return Found([stage.entity(id) for id in ids], cells) if ids or is_map else None
