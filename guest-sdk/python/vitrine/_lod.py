"""Cheaper stand-ins for models that are far away."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wit_world.imports import assets as host

from ._tags import AssetsBakeImpostor
from ._words import bits, rgb
from .effects import Sky
from .view import Light


@dataclass(frozen=True)
class Lod:
    """Models from fine to coarse, of which `draw.models` picks one by its distance from the eye."""

    models: Sequence[str]
    """From 1 to 16. An empty name draws nothing."""
    limits: Sequence[float]
    """The rising distances at which each model but the last ends."""


@dataclass(frozen=True)
class Impostor:
    """A model, and the pictures of it that `draw.models` shows far away once they are baked."""

    model: str
    texture: str
    """The name of the made texture that holds the pictures."""
    material: str = ""
    """For the parts that name none."""
    views: int = 8
    """How many go round the model, from 1 to 64."""
    pixels: int = 128
    """The side of each, from 8 to 1024."""
    pitch: float = math.pi / 12
    """How far the model's top is tipped toward the camera, in radians."""
    distance: float = 0.0
    """Nearer than this, the model itself is drawn."""

    def bake(self, light: Light | None = None, sky: Sky | None = None) -> None:
        """Makes the texture, in `init` or an update.

        The light, by default the scene's, is fixed to a camera that looks along -Z.
        """
        words = []
        if sky is not None:
            words += [AssetsBakeImpostor.SKY, *sky.raw()]
        if light is not None:
            words += [AssetsBakeImpostor.LIGHT, *bits(*light.direction)]
            words += rgb(light.color) + rgb(light.ambient)
        host.bake_impostor(
            self.texture, self.model, self.material, self.views, self.pixels, self.pitch, words
        )
