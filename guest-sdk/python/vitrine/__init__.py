"""Write a Vitrine game in Python."""

from . import (
    assets,
    bodies,
    data,
    draw,
    effects,
    feel,
    hud,
    input,
    log,
    map,
    motion,
    random,
    rays,
    run,
    saves,
    scene,
    shapes,
    sheets,
    sound,
    terrain,
    trace,
    view,
    world,
)
from ._entity import Entity
from ._registry import behaviour, game, invariant
from ._values import Aabb, Color, Quat, Vec2, Vec3, f32
from .input import Button, PointerButton
from .view import Camera

__all__ = [
    "Aabb", "Button", "Camera", "Color", "Entity", "PointerButton", "Quat", "Vec3", "assets",
    "behaviour", "data", "draw", "effects", "f32", "game", "hud", "input", "invariant", "log",
    "map", "random", "run", "saves", "scene", "shapes", "sound", "terrain", "trace", "view",
    "world", "feel", "motion", "rays",
]  # fmt: skip
__all__ += ["Vec2", "bodies", "sheets"]
