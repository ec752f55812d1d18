"""The sky, haze, shadows, lights and post-processing of a scene whose `color_space` is `linear`.

Each lasts one frame, so call them from the game's `draw`:

    effects.sky(effects.Sky(altitude=20))
    effects.shadows(60)
    effects.post(bloom=0.15)
"""

import math
from dataclasses import dataclass

from wit_world.imports import draw as _host

from ._tags import DrawEffects
from ._values import Color, Vec3
from ._words import bits, flags, rgb


@dataclass(frozen=True)
class Sky:
    """An atmosphere lit by the scene's light. It lights PBR surfaces in place of the ambient."""

    thickness: float = 3000.0
    """From the ground to the top of the air."""
    altitude: float = 0.0
    """The viewer's height over the ground."""
    ground: Color = Color(0.3, 0.3, 0.3)
    """The colour straight down."""
    backdrop: bool = True
    """Whether it is drawn in place of the background."""
    aerial: bool = True
    """Whether the air tints what is far away."""

    def raw(self) -> list[int]:
        """The words that follow its tag in the raw bindings."""
        options = flags(self.backdrop, self.aerial)
        return [*bits(self.thickness, self.altitude), *rgb(self.ground), options]


def sky(sky: Sky = Sky()) -> None:
    """Gives this frame a sky."""
    _host.effects([DrawEffects.SKY, *sky.raw()])


def haze(
    color: Color = Color(),
    *,
    start: float = 0.0,
    end: float = 0.0,
    density: float = 0.0,
    height: float = 0.0,
    falloff: float = 0.0,
) -> None:
    """Gives this frame fog that thickens with depth and thins with height.

    It is the greater of a ramp from `start` to `end` and 1 - exp(-(depth * density)²). Above
    `height` it thins by exp(-(y - height) * falloff).
    """
    _host.effects([DrawEffects.HAZE, *rgb(color), *bits(start, end, density, height, falloff)])


def shadows(distance: float) -> None:
    """Has the scene's light cast shadows on PBR surfaces, out to a depth."""
    _host.effects([DrawEffects.SHADOWS, *bits(distance)])


def post(
    *,
    exposure: float = 1.0,
    bloom: float = 0.25,
    threshold: float = 1.0,
    saturation: float = 1.0,
    contrast: float = 1.0,
    fxaa: bool = True,
) -> None:
    """Tone maps this frame. What is brighter than about `threshold` blooms."""
    numbers = bits(exposure, bloom, threshold, saturation, contrast)
    _host.effects([DrawEffects.POST, *numbers, int(fxaa)])


def point_light(position: Vec3, color: Color = Color(), *, range: float = 10.0) -> None:
    """Lights PBR surfaces within `range`. `color` is the light at a distance of 1.

    A frame holds 64 point and spot lights.
    """
    _host.effects([DrawEffects.POINT_LIGHT, *bits(*position), *rgb(color), *bits(range)])


def spot_light(
    position: Vec3,
    color: Color = Color(),
    *,
    range: float = 10.0,
    direction: Vec3 = Vec3(0.0, -1.0, 0.0),
    inner: float = 0.0,
    outer: float = math.pi / 4,
) -> None:
    """A point light narrowed to a cone.

    `inner` is the whole width of the cone of full light, and `outer` of any light, in radians.
    """
    cone = bits(range, *direction, inner, outer)
    _host.effects([DrawEffects.SPOT_LIGHT, *bits(*position), *rgb(color), *cone])


def clear() -> None:
    """Drops this frame's effects so far, with the scene file's and the entities' lights."""
    _host.effects([DrawEffects.CLEAR])
