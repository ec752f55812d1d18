"""Write a Vitrine game in Python. The rest of the contract is in `wit_world.imports`."""

from . import draw, hud, input, random, run, saves, scene, sound, trace, view
from ._entity import Entity
from ._registry import behaviour, game, invariant
from ._values import Aabb, Color, Quat, Vec3, f32
from .input import Button

__all__ = [
    "Aabb", "Button", "Color", "Entity", "Quat", "Vec3", "behaviour", "draw", "f32", "game", "hud",
    "input", "invariant", "random", "run", "saves", "scene", "sound", "trace", "view",
]  # fmt: skip
