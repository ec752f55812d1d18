"""A texture's frames, clips and slices, and drawing them with no entity.

In `draw`:

    sheets.draw("torch", Vec2(48, 8), anim="burn")
    sheets.hud("heart", 4, 4, frame=1)
"""

from dataclasses import dataclass

from wit_world.imports import assets as _assets
from wit_world.imports import draw as _draw
from wit_world.imports import run as _run
from wit_world.imports import scene as _scene
from wit_world.imports.assets import clip_frame_at, frame_count, frame_region, slices

from . import hud as _hud
from ._sprite import CENTER, Blend, Region, adds
from ._values import Color, Vec2
from ._words import bits, flags

__all__ = [
    "Slice", "clip_frame_at", "draw", "frame_count", "frame_region", "hud", "slice", "slices",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Slice:
    """A named rectangle of a frame, in pixels."""

    rect: Region
    """Its x and y from the frame's top left, its width and its height."""
    center: Region | None
    """The middle of a nine-slice, from its own top left."""
    pivot: tuple[int, int] | None
    """A point, from its own top left."""


def slice(texture: str, name: str, frame: int = 0) -> Slice | None:
    """A slice as it is in a frame, unless it is absent there."""
    found = _assets.slice(texture, name, frame)
    return None if found is None else Slice(*found)


def draw(
    texture: str,
    at: Vec2,
    *,
    frame: int = 0,
    anim: str = "",
    ticks: int | None = None,
    z: float = 0.0,
    radians: float = 0.0,
    tint: Color = Color(),
    layer: int = 0,
    size: Vec2 | None = None,
    pivot: Vec2 = CENTER,
    region: Region | None = None,
    flip_x: bool = False,
    flip_y: bool = False,
    blend: Blend = "alpha",
    y_sort: bool = False,
) -> None:
    """Draws a frame as a sprite in the world. The last seven are as an entity's.

    With `anim`, the frame is that clip's after `ticks`, which is by default `scene.clock()`.
    """
    if anim:
        frame = _frame_of(texture, anim, _scene.clock() if ticks is None else ticks)
    # A word is unsigned, so a negative frame travels as its two's complement.
    words = [*bits(*at, z, radians, *tint), frame % 2**32, *bits(*(size or Vec2()), *pivot)]
    words += [*(region or (0, 0, 0, 0)), flags(flip_x, flip_y, adds(blend), y_sort)]
    _draw.sprite_instances(texture, layer, words)


def hud(
    texture: str,
    x: float,
    y: float,
    *,
    frame: int = 0,
    anim: str = "",
    ticks: int | None = None,
    scale: float = 1.0,
    tint: Color = Color(),
) -> None:
    """Draws a frame on the HUD, from its top left. `ticks` is by default the run's tick."""
    if anim:
        frame = _frame_of(texture, anim, _run.tick() if ticks is None else ticks)
    if (cell := frame_region(texture, frame)) is not None:
        _hud.image(texture, x, y, cell[2] * scale, cell[3] * scale, region=cell, tint=tint)


def _frame_of(texture: str, clip: str, ticks: int) -> int:
    frame = clip_frame_at(texture, clip, ticks)
    if frame is None:
        raise LookupError(f"the texture {texture!r} has no clip {clip!r}")
    return frame
