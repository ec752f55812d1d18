"""The textures of the particles and the HUD, as red, green, blue and alpha."""

import numpy as np

from .shapes import Pixels
from .surfaces import bevel, grid, rgb


def white(alpha: Pixels) -> Pixels:
    return np.dstack([np.ones((*alpha.shape, 3)), alpha])


def textures() -> dict[str, Pixels]:
    x, y = (2 * it - 1 for it in grid(64))
    across = np.abs(x)
    outline = np.minimum.reduce([0.65 - y, (y + 0.9) * 0.8 - across, 1.2 - y - across])
    facets = np.where(y > 0.27, 0.7, 0.15) - 0.3 * np.sign(x) * (across > (y + 0.9) * 0.3)
    light = np.where(outline < 0.1, 1, np.maximum(facets, 0))[..., None]
    return {
        "chip": white(bevel(0.28 * (1 - y * y) - across, 0.05)),
        "star": white(bevel(1 - across**0.6 - np.abs(y) ** 0.6, 0.25)),
        "gem": np.dstack([rgb(0x18B4FF) * (1 - light) + light, bevel(outline, 0.035)]),
    }
