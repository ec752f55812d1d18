"""Drawing in the world, from the game's `draw`."""

from collections.abc import Iterable

from wit_world.imports import draw as _host

from ._tags import DrawMarks
from ._values import Color, Vec3, bits


def models(
    model: str,
    positions: Iterable[Vec3],
    *,
    material: str = "",
    scale: Vec3 = Vec3(1.0, 1.0, 1.0),
    tint: Color = Color(),
    frame: int = 0,
    layer: int = 0,
) -> None:
    """Draws a model at each position, with no entities."""
    axes = bits(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z)
    rest = (*bits(*tint), frame)
    words = [word for position in positions for word in axes + bits(*position) + rest]
    _host.instances(model, material, layer, words)


def line(start: Vec3, end: Vec3, color: Color = Color()) -> None:
    """Draws a thin line."""
    _host.marks([DrawMarks.LINE, *bits(*start, *end, *color)], "")
