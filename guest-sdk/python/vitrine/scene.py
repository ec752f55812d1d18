"""Finding and spawning entities, and loading scenes."""

from collections.abc import Iterable

from componentize_py_types import Err
from wit_world.imports import scene as _host

from ._entity import Entity, stage
from ._values import Aabb, Quat, Vec3, record


def find(name: str) -> Entity | None:
    """The live entity with this name."""
    id = _host.find(name)
    return None if id is None else stage.entity(id)


def tagged(tag: str) -> list[Entity]:
    """The live entities with a tag, in id order."""
    return [stage.entity(id) for id in _host.tagged(tag)]


def entities() -> list[Entity]:
    """All entities in id order, with those despawned in this tick."""
    return [stage.entity(id) for id in _host.entities()]


def name() -> str:
    """The name of the current scene."""
    return _host.current()


def spawn(
    kind: str,
    *,
    name: str = "",
    model: str = "",
    material: str = "",
    position: Vec3 = Vec3(),
    rotation: Quat = Quat(),
    scale: Vec3 = Vec3(1.0, 1.0, 1.0),
    parent: Entity | None = None,
    tags: Iterable[str] = (),
    visible: bool = True,
    hitbox: Aabb | None = None,
) -> Entity:
    """Adds an entity and starts its behaviour. Its first update is in the next tick."""
    template = _host.Template(
        kind=kind,
        name=name,
        model=model,
        material=material,
        position=record(position),
        rotation=record(rotation),
        scale=record(scale),
        parent=parent.id if parent is not None and parent.alive else None,
        tags=[tags] if isinstance(tags, str) else list(tags),
        visible=visible,
        hitbox=record(hitbox),
    )
    id, index = _host.spawn(template)
    entity = stage.entity(id)
    if index is not None:
        stage.construct(id, index)
    return entity


def load(name: str) -> None:
    """Replaces every entity at once; no more behaviours are updated in this tick.

    Raises `LookupError`, and changes nothing, if the project has no such scene.
    """
    try:
        newborns = _host.load(name)
    except Err as refusal:
        raise LookupError(refusal.value) from None
    stage.number += 1
    stage.behaviours.clear()
    stage.construct_all(newborns)
    _host.finish_load()
