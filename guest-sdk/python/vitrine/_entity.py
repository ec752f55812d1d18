"""Handles to entities, and the behaviours that they have."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from componentize_py_types import Err
from wit_world.imports import scene as host
from wit_world.imports import types, worlds

from . import _registry
from ._pose import PoseMethods
from ._sprite import SpriteFields
from ._values import Aabb, Color, Quat, Vec2, Vec3, record

B = TypeVar("B")


class Stage:
    """The current scene. Ids start again with each one, so handles hold its number."""

    def __init__(self) -> None:
        self.number = 0
        self.is_world = False
        self.behaviours: dict[int, Any] = {}

    def entity(self, id: int) -> Entity:
        return Entity(id, self.number)

    def replace(self, *, is_world: bool) -> None:
        self.number += 1
        self.is_world = is_world
        self.behaviours.clear()

    def begin(self) -> None:
        """Finds out whether the run began in a world, once its first entities are constructed."""
        self.is_world = worlds.current() is not None
        self.stream()

    def stream(self) -> None:
        """Runs the pass that is due. A constructor may leave the world on the way."""
        while self.is_world:
            unloaded, newborn = worlds.stream()
            for id in unloaded:
                self.behaviours.pop(id, None)
            if newborn is None:
                break
            self.construct(self.entity(newborn.id), newborn.kind)

    def construct(self, me: Entity, kind: int) -> None:
        _, marked = _registry.kinds[kind]
        behaviour = marked() if isinstance(marked, type) else Stateless(marked)
        # An earlier constructor may have despawned it, and `__init__` may have loaded a scene.
        if me.alive:
            self.behaviours[me.id] = behaviour
        if hasattr(behaviour, "start"):
            behaviour.start(me)

    def construct_all(self, newborns: list[types.Newborn], number: int) -> None:
        """Constructs entities of the scene with this number, for as long as it is loaded."""
        for newborn in newborns:
            if self.number != number:
                break
            self.construct(self.entity(newborn.id), newborn.kind)


class Stateless:
    """The behaviour of a kind that is bound to a function."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def update(self, me: Entity, game: object) -> None:
        self._function(me, game)


stage = Stage()


@dataclass(repr=False, unsafe_hash=True, slots=True)
class Entity(PoseMethods, SpriteFields):
    """A handle to an entity.

    A despawned entity can be used until the tick ends. After that, or after a scene has loaded,
    only `alive`, `despawn` and `behaviour` accept the handle.
    """

    _id: int
    _scene: int

    def __repr__(self) -> str:
        return f"Entity({self._id})"

    @property
    def id(self) -> int:
        """Its id, for the raw bindings."""
        if self._scene != stage.number:
            raise LookupError(f"entity {self._id} belongs to a scene that has been replaced")
        return self._id

    @property
    def alive(self) -> bool:
        """Whether it is in the current scene and has not been despawned."""
        return self._scene == stage.number and host.alive(self._id)

    def despawn(self) -> None:
        """Removes it and its descendants, if it is alive."""
        if self._scene == stage.number:
            for id in host.despawn(self._id):
                stage.behaviours.pop(id, None)

    def behaviour(self, cls: type[B]) -> B | None:
        """Its behaviour, if it is alive and that is of this class."""
        found = stage.behaviours.get(self._id) if self._scene == stage.number else None
        return found if isinstance(found, cls) else None

    def overlapping(self, tag: str | None = None) -> list[Entity]:
        """The live entities whose bounds overlap its own, in id order; or those with a tag."""
        ids = host.overlapping(self.id) if tag is None else host.overlapping_tagged(self.id, tag)
        return [stage.entity(id) for id in ids]

    def has_tag(self, tag: str) -> bool:
        """Whether it has a tag."""
        return host.has_tag(self.id, tag)

    def add_tag(self, tag: str) -> None:
        """Adds a tag, unless it has it."""
        host.add_tag(self.id, tag)

    def remove_tag(self, tag: str) -> None:
        """Removes a tag, if it has it."""
        host.remove_tag(self.id, tag)

    def rotation_degrees(self) -> Vec3:
        """Its rotation as the trace's `rotation_deg` gives it."""
        return Vec3.of(host.rotation_degrees(self.id))

    def set_rotation_degrees(self, degrees: Vec3) -> None:
        """Turns it as a scene's `rotation_deg` does: about Y, then X, then Z."""
        host.set_rotation_degrees(self.id, record(degrees))

    def rotate(self, turn: Quat) -> None:
        """Turns it further, about its parent's axes."""
        self.rotation = (turn * self.rotation).normalized()

    def play(self, clip: str) -> None:
        """Starts a clip from its beginning, even the one that is playing; `""` stops it."""
        host.play(self.id, clip)

    def attach(self, parent: Entity, node: str) -> None:
        """Hangs it on a node of a parent's model. Its transform is then relative to that node."""
        self.parent = parent
        self.parent_node = node

    @property
    def parent(self) -> Entity | None:
        """Its parent. Setting one keeps the local transform."""
        id = host.parent(self.id)
        return None if id is None else stage.entity(id)

    @parent.setter
    def parent(self, parent: Entity | None) -> None:
        try:
            host.set_parent(self.id, None if parent is None else parent.id)
        except Err as refusal:
            raise ValueError(refusal.value) from None

    @property
    def name(self) -> str:
        """Its name."""
        return host.name(self.id)

    @property
    def kind(self) -> str:
        """The name of its kind."""
        return host.kind(self.id)

    @property
    def props(self) -> dict[str, Any]:
        """What its scene's file or its map's object gave it. Each reading is a new copy."""
        return dict(json.loads(host.props(self.id)))

    @property
    def tags(self) -> tuple[str, ...]:
        """Its tags, in the order in which they were added."""
        return tuple(host.tags(self.id))

    @property
    def children(self) -> list[Entity]:
        """Its live children, in id order."""
        return [stage.entity(id) for id in host.children(self.id)]

    @property
    def position(self) -> Vec3:
        """Its position relative to its parent."""
        return Vec3.of(host.position(self.id))

    @position.setter
    def position(self, position: Vec3) -> None:
        host.set_position(self.id, record(position))

    @property
    def xy(self) -> Vec2:
        """The x and y of that position. Setting them keeps its z."""
        raw = host.position(self.id)
        return Vec2(raw.x, raw.y)

    @xy.setter
    def xy(self, xy: Vec2) -> None:
        self.position = xy.extend(self.position.z)

    @property
    def rotation(self) -> Quat:
        """Its rotation relative to its parent."""
        raw = host.rotation(self.id)
        return Quat(raw.x, raw.y, raw.z, raw.w)

    @rotation.setter
    def rotation(self, rotation: Quat) -> None:
        host.set_rotation(self.id, record(rotation))

    @property
    def scale(self) -> Vec3:
        """Its scale relative to its parent."""
        return Vec3.of(host.scale(self.id))

    @scale.setter
    def scale(self, scale: Vec3) -> None:
        host.set_scale(self.id, record(scale))

    @property
    def world_position(self) -> Vec3:
        """Its position in the world when the last tick ended."""
        return Vec3.of(host.world_position(self.id))

    @property
    def world_matrix(self) -> tuple[Vec3, Vec3, Vec3, Vec3]:
        """The columns of its world matrix at that moment: the three axes and the position."""
        x, y, z, position = map(Vec3.of, host.world_matrix(self.id))
        return x, y, z, position

    @property
    def bounds(self) -> Aabb | None:
        """Its bounds in the world when the last tick ended."""
        box = host.bounds(self.id)
        return None if box is None else Aabb.of(box)

    @property
    def hitbox(self) -> Aabb | None:
        """Local bounds that replace its model's."""
        box = host.hitbox(self.id)
        return None if box is None else Aabb.of(box)

    @hitbox.setter
    def hitbox(self, hitbox: Aabb | None) -> None:
        host.set_hitbox(self.id, record(hitbox))

    @property
    def model(self) -> str:
        """Its model, or `""` for none."""
        return host.model(self.id)

    @model.setter
    def model(self, model: str) -> None:
        host.set_model(self.id, model)

    @property
    def material(self) -> str:
        """The material of the parts that name none."""
        return host.material(self.id)

    @material.setter
    def material(self, material: str) -> None:
        host.set_material(self.id, material)

    @property
    def visible(self) -> bool:
        """Whether it is drawn. A hidden entity still collides."""
        return host.visible(self.id)

    @visible.setter
    def visible(self, visible: bool) -> None:
        host.set_visible(self.id, visible)

    @property
    def layer(self) -> int:
        """From -1000 to 1000; higher ones are drawn later."""
        return host.layer(self.id)

    @layer.setter
    def layer(self, layer: int) -> None:
        host.set_layer(self.id, layer)

    @property
    def frame(self) -> int:
        """The cell of its sprite sheet."""
        return host.frame(self.id)

    @frame.setter
    def frame(self, frame: int) -> None:
        host.set_frame(self.id, frame)

    @property
    def signed_frame(self) -> int:
        """Its frame as any 32-bit number, which wraps around the sheet when it is drawn."""
        return host.signed_frame(self.id)

    @signed_frame.setter
    def signed_frame(self, frame: int) -> None:
        host.set_signed_frame(self.id, frame)

    @property
    def anim_done(self) -> bool:
        """Whether its clip has no loop and no `next`, and has reached its end."""
        return host.anim_done(self.id)

    @property
    def anim(self) -> str:
        """The clip that it plays. Setting the same one again does not restart it."""
        return host.anim(self.id)

    @anim.setter
    def anim(self, clip: str) -> None:
        if clip != self.anim:
            self.play(clip)

    @property
    def clips(self) -> tuple[str, ...]:
        """The clips of its textures. See also `model_clips`."""
        return tuple(host.clips(self.id))

    @property
    def tint(self) -> Color:
        """Multiplies its materials. It is not traced."""
        return Color.of(host.tint(self.id))

    @tint.setter
    def tint(self, tint: Color) -> None:
        host.set_tint(self.id, record(tint))
