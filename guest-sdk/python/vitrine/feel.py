"""A camera that follows and shakes, particles, and easing. A scene load ends them."""

from dataclasses import dataclass

from wit_world.imports import feel as _host
from wit_world.imports.feel import between, ease, shake, unfollow

from ._entity import Entity
from ._values import Aabb, Vec2, Vec3, record

__all__ = ["Emitter", "between", "ease", "emit", "follow", "shake", "unfollow"]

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


def emit(name: str, position: Vec3, degrees: float = 0.0) -> Emitter:
    """Starts the effect `assets/particles/<name>`, turned anticlockwise."""
    return Emitter(_host.emit(name, record(position), degrees))
