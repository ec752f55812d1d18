"""Finding and spawning entities, and loading scenes."""

from collections.abc import Iterable
from contextlib import suppress

from componentize_py_types import Err
from wit_world.imports import scene as _host
from wit_world.imports.scene import clock, prefab_footprint, prefab_tags

from ._entity import Entity, stage
from ._sprite import CENTER, Blend, Region, adds
from ._transforms import Transform, set_transforms, transforms
from ._values import Aabb, Quat, Vec2, Vec3, record
from ._words import flags

__all__ = [
    "Transform", "clock", "entities", "find", "get", "is_paused", "load", "name", "pause",
    "place_prefab", "prefab_footprint", "prefab_tags", "set_transforms", "spawn", "spawn_prefab",
    "tagged", "transforms",
]  # fmt: skip


def find(name: str) -> Entity | None:
    """The live entity with this name."""
    id = _host.find(name)
    return None if id is None else stage.entity(id)


def get(id: int) -> Entity | None:
    """The live entity with this id."""
    return stage.entity(id) if _host.alive(id) else None


def tagged(tag: str) -> list[Entity]:
    """The live entities with a tag, in id order."""
    return [stage.entity(id) for id in _host.tagged(tag)]


def entities() -> list[Entity]:
    """All entities in id order, with those despawned in this tick."""
    return [stage.entity(id) for id in _host.entities()]


def name() -> str:
    """The name of the current scene or world."""
    return _host.current()


def pause(paused: bool = True) -> None:
    """Stops behaviours, clips and collisions, or lets them go on. Loading a scene ends a pause."""
    _host.set_paused(paused)


def is_paused() -> bool:
    """Whether the scene is paused."""
    return _host.paused()


def spawn(
    kind: str = "static",
    *,
    name: str = "",
    model: str = "",
    material: str = "",
    position: Vec2 | Vec3 = Vec3(),
    rotation: Quat = Quat(),
    scale: Vec3 = Vec3(1.0, 1.0, 1.0),
    parent: Entity | None = None,
    tags: Iterable[str] = (),
    visible: bool = True,
    hitbox: Aabb | None = None,
    sprite: str = "",
    size: Vec2 | None = None,
    pivot: Vec2 = CENTER,
    region: Region | None = None,
    flip_x: bool = False,
    flip_y: bool = False,
    blend: Blend = "alpha",
    y_sort: bool = False,
    anim: str = "",
    layer: int = 0,
) -> Entity:
    """Adds an entity and starts its behaviour. Its first update is in the next tick."""
    options = flags(flip_x, flip_y, adds(blend), y_sort)
    template = _host.Template(
        kind=kind,
        name=name,
        model=model,
        material=material,
        position=record(position.extend() if isinstance(position, Vec2) else position),
        rotation=record(rotation),
        scale=record(scale),
        parent=parent.id if parent is not None and parent.alive else None,
        tags=[tags] if isinstance(tags, str) else list(tags),
        visible=visible,
        hitbox=record(hitbox),
    )
    id, index = _host.spawn(template)
    entity = stage.entity(id)
    # A template has no room for these, and each call costs fuel.
    if sprite:
        entity.sprite = sprite
    if size is not None:
        entity.size = size
    if pivot is not CENTER:
        entity.pivot = pivot
    if region is not None:
        entity.region = region
    if options:
        _host.set_sprite_options(id, options)
    if anim:
        entity.play(anim)
    if layer:
        entity.layer = layer
    if index is not None:
        stage.construct(entity, index)
    return entity


def spawn_prefab(
    name: str, *, prefix: str = "", position: Vec3 = Vec3(), quarter_turns: int = 0
) -> list[Entity]:
    """Adds a prefab's entities, starts their behaviours, and returns them in file order.

    They are named `<prefix>_<name>`; by default the prefix is the prefab's name. The least corner
    of its footprint goes to `position`, and it is then turned about the footprint's centre,
    anticlockwise as seen from above.

    Raises `LookupError`, and changes nothing, if the project has no such prefab.
    """
    try:
        ids, newborns = _host.spawn_prefab(name, prefix, record(position), quarter_turns)
    except Err as refusal:
        raise LookupError(refusal.value) from None
    # The handles are made first, since a constructor may load another scene.
    parts = [stage.entity(id) for id in ids]
    stage.construct_all(newborns, stage.number)
    return parts


def place_prefab(
    name: str, *, prefix: str = "", corner: Vec3 = Vec3(), quarter_turns: int = 0
) -> list[Entity]:
    """As `spawn_prefab`, but in the manner of a streamed world.

    The footprint has its least corner at `corner` after it is turned. Each behaviour starts as its
    entity appears, and parents are linked after the last. It stops if a behaviour loads a scene.
    """
    try:
        count = len(_host.prefab_entities(name))
    except Err as refusal:
        raise LookupError(refusal.value) from None
    number = stage.number
    parts: list[Entity] = []
    while len(parts) < count and stage.number == number:
        id, kind = _host.place_prefab_entity(
            name, len(parts), prefix, record(corner), quarter_turns
        )
        parts.append(stage.entity(id))
        if kind is not None:
            stage.construct(parts[-1], kind)
    for index, part in enumerate(parts):
        if part.alive and (parent := _host.prefab_parent(name, index)) is not None:
            # A behaviour may have despawned the parent, or made it a descendant.
            with suppress(ValueError):
                part.parent = parts[parent]
    return parts


def kinds_in(name: str) -> list[str]:
    """The kinds in a scene's file, sorted; empty if there is no such scene."""
    return _host.kinds_in(name)


def load(name: str) -> None:
    """Replaces every entity at once; no more behaviours are updated in this tick.

    Raises `LookupError`, and changes nothing, if the project has no such scene.
    """
    try:
        newborns = _host.load(name)
    except Err as refusal:
        raise LookupError(refusal.value) from None
    stage.replace(is_world=False)
    stage.construct_all(newborns, stage.number)
    _host.finish_load()
