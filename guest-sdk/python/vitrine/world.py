"""A streamed world, which stands in for a scene. Its entities exist only around a focus.

    if world.water(x, z) is None:
        me.position = Vec3(x, world.height(x, z), z)
    world.focus(x, z)

Chunks load and unload before the game's `update`. Behaviours start as their entities appear, and
are dropped when these are unloaded. While there is no world, any function but `name` and `load`
ends the run.
"""

from componentize_py_types import Err
from wit_world.imports import worlds as _host
from wit_world.imports.worlds import cell, chunks, focus, focus_cell, height, water

from ._entity import stage

__all__ = ["cell", "chunks", "focus", "focus_cell", "height", "load", "name", "water"]


def name() -> str | None:
    """The world's name, if there is one."""
    return _host.current()


def kinds_in(name: str) -> list[str]:
    """The kinds in a world's file, sorted; empty if there is no such world."""
    return _host.kinds_in(name)


def load(name: str, x: int = 0, z: int = 0) -> None:
    """Replaces the scene with a world, at once, focused on a cell.

    Raises `LookupError`, and changes nothing, if there is no such world or the cell is outside it.
    """
    try:
        newborns = _host.load(name, x, z)
    except Err as refusal:
        raise LookupError(refusal.value) from None
    stage.replace(is_world=True)
    stage.construct_all(newborns, stage.number)
    stage.stream()
