"""Drawing in the world, from the game's `draw`. See `hud` for 2D.

What is drawn here is sorted and batched with the entities, but is not traced and never collides.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from wit_world.imports import draw as _host
from wit_world.imports.draw import has_display

from ._lod import Impostor, Lod
from ._tags import DrawMarks
from ._text_style import TextStyle, settings
from ._values import Color, Quat, Vec3, record
from ._words import bits, flags, flat_bits, spans
from .view import Camera

__all__ = [
    "Impostor", "Lod", "Stats", "billboards", "camera", "frustum", "has_display", "label", "line",
    "models", "sees_sphere", "sprite", "stats",
]  # fmt: skip


def models(
    model: str | Lod | Impostor,
    positions: Iterable[Vec3],
    *,
    material: str = "",
    rotation: Quat | None = None,
    scale: Vec3 = Vec3(1.0, 1.0, 1.0),
    tint: Color = Color(),
    frame: int = 0,
    layer: int = 0,
) -> None:
    """Draws a model at each position, with no entities."""
    axes = [Vec3(x=scale.x), Vec3(y=scale.y), Vec3(z=scale.z)]
    if rotation is not None:
        axes = [rotation.rotate(axis) for axis in axes]
    before = flat_bits(axes)
    after = [*bits(*tint), frame]
    words = [word for position in positions for word in before + bits(*position) + after]
    if isinstance(model, Lod):
        _host.lod_instances(list(model.models), bits(*model.limits), material, layer, words)
    elif isinstance(model, Impostor):
        material = material or model.material
        _host.impostors(
            model.model, material, model.texture, model.views, model.distance, layer, words
        )
    else:
        _host.instances(model, material, layer, words)


def sprite(
    material: str,
    x: float,
    y: float,
    width: float = 1.0,
    height: float = 1.0,
    *,
    tint: Color = Color(),
    frame: int = 0,
    layer: int = 0,
) -> None:
    """Draws a rectangle of a material around a point of the XY plane."""
    models(
        "vitrine:quad",
        [Vec3(x, y, 0.0)],
        material=material,
        scale=Vec3(width, height, 1.0),
        tint=tint,
        frame=frame,
        layer=layer,
    )


def billboards(
    texture: str,
    positions: Iterable[Vec3],
    *,
    size: tuple[float, float] = (1.0, 1.0),
    offset: tuple[float, float] = (0.0, 0.0),
    tint: Color = Color(),
    region: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0),
    smooth: bool = False,
    lit: bool = False,
    cutout: bool = False,
    on_top: bool = False,
    upright: bool = False,
    layer: int = 0,
) -> None:
    """Draws a quad that faces the eye at each position. An empty texture is white.

    `offset` is a share of the size, so (0, 0.5) stands each on its position. `region` is the x, y,
    width and height to show, as shares of the texture. `lit` lights them as PBR surfaces, `cutout`
    drops alpha under a half instead of blending, and `upright` turns them only about Y.
    """
    after = bits(*size, *offset, *tint, *region)
    words = [word for position in positions for word in bits(*position) + after]
    _host.billboards(texture, flags(smooth, lit, cutout, on_top, upright), layer, words)


def label(
    text: str,
    position: Vec3,
    color: Color = Color(),
    *,
    size: float = 8.0,
    scale: float = 0.05,
    font: str = "",
    on_top: bool = False,
    layer: int = 0,
    **style: Unpack[TextStyle],
) -> None:
    """Draws text that faces the eye, around a point. It is `size` pixels of `scale` metres high.

    With any of `style` it is shaped, as by `hud.text`, and its lines are centred by default.
    """
    numbers = bits(*position, size, scale, *color)
    # A word is unsigned, so a negative layer travels as its two's complement.
    words = [*spans(font, text), *numbers, int(on_top), layer % 2**32]
    shaped = settings(style)
    if shaped is None:
        _host.marks([DrawMarks.LABEL, *words], font + text)
    else:
        _host.marks([DrawMarks.SHAPED_LABEL, *words, len(shaped), *shaped], font + text)


def line(start: Vec3, end: Vec3, color: Color = Color()) -> None:
    """Draws a line one pixel wide over the scene, free of light and fog."""
    _host.marks([DrawMarks.LINE, *bits(*start, *end, *color)], "")


def frustum(camera: Camera, aspect: float, color: Color = Color()) -> None:
    """Draws the twelve edges of what a camera sees. `aspect` is its picture's width over height."""
    _host.frustum(camera.raw(), aspect, record(color))


def camera() -> Camera:
    """The camera of this frame, which a tool may have put in place of the scene's."""
    return Camera.of(_host.camera())


def sees_sphere(center: Vec3, radius: float) -> bool:
    """Whether a sphere may show in this frame."""
    return camera().sees_sphere(_host.frame_size(), center, radius)


@dataclass(frozen=True)
class Stats:
    """What a frame takes to draw."""

    draws: int
    """Batches, those of the shadow maps included."""
    instances: int
    """Meshes in view."""
    culled: int
    """Meshes out of view."""


def stats() -> Stats:
    """What the scene and the drawing so far take. A frame may ask 8 times."""
    return Stats(*_host.stats())
