"""A camera that follows and shakes, particles, and easing. A scene load ends them."""

from dataclasses import dataclass

from wit_world.imports import feel as _host
from wit_world.imports.feel import aim, angles, between, ease, shake, turn, unfollow

from ._entity import Entity
from ._values import Aabb, Vec2, Vec3, record
from ._words import Tags, tag_list

__all__ = [
    "Emitter", "aim", "angles", "between", "chase", "ease", "emit", "emit_toward", "follow",
    "relative", "shake", "turn", "unfollow",
]  # fmt: skip

_ZERO = Vec2()


@dataclass(frozen=True)
class Emitter:
    """An effect that was started. Stopping one that has ended does nothing."""

    id: int = 0

    def stop(self) -> None:
        """Lets it make no more particles."""
        _host.stop_emitting(self.id)


def follow(
    target: Entity,
    *,
    lag: float = 0.15,
    slack: Vec2 = _ZERO,
    offset: Vec2 = _ZERO,
    bounds: tuple[Vec2, Vec2] | None = None,
) -> None:
    """From now on, moves the camera toward an entity, within two corners or else the map."""
    box = None if bounds is None else Aabb(*(Vec3(corner.x, corner.y) for corner in bounds))
    _host.follow(target.id, lag, (slack.x, slack.y), (offset.x, offset.y), record(box))


def chase(
    target: Entity,
    *,
    distance: float = 6.0,
    height: float = 1.5,
    shoulder: float = 0.0,
    lag: float = 0.1,
    pitches: tuple[float, float] = (-30.0, 75.0),
    tags: Tags = (),
) -> None:
    """From now on, keeps the camera behind an entity in 3D, and in front of walls.

    Steer it with `turn` or `aim`, in degrees. `tags` pick what is in its way, beside the ground.
    """
    _host.chase(target.id, distance, (shoulder, height), lag, pitches, tag_list(tags))


def relative(stick: Vec2) -> Vec3:
    """The level direction of a stick, whose y is forward, as the camera sees it."""
    return Vec3.of(_host.relative(stick.x, stick.y))


def emit(name: str, position: Vec3, degrees: float = 0.0) -> Emitter:
    """Starts the effect `assets/particles/<name>`, turned anticlockwise."""
    return Emitter(_host.emit(name, record(position), degrees))


def emit_toward(name: str, position: Vec3, direction: Vec3) -> Emitter:
    """As `emit`, in a direction that replaces that of a 3D effect's file."""
    return Emitter(_host.emit_toward(name, record(position), record(direction)))
