"""Materials with maps. Each is drawn as heights first, which give its normals and occlusion."""

import numpy as np

from .shapes import Material, Pixels


def grid(size: int) -> tuple[Pixels, Pixels]:
    """The u and v of each texel's centre, with v upwards."""
    u, v = np.meshgrid(*[(np.arange(size) + 0.5) / size] * 2)
    return u, v


def rgb(color: int) -> Pixels:
    return np.array([byte / 255 for byte in color.to_bytes(3, "big")])


def blurred(values: Pixels, passes: int) -> Pixels:
    for _ in range(passes):
        for axis in (0, 1):
            values = (np.roll(values, 1, axis) + values + np.roll(values, -1, axis)) / 3
    return values


def bevel(inside: Pixels, width: float) -> Pixels:
    """Rises from 0 to 1 over the first `width` inside an edge."""
    return np.clip(inside / width, 0, 1)


def normals(height: Pixels) -> Pixels:
    """A normal map, from heights that are measured in widths of the map."""
    slopes = [(np.roll(height, 1, it) - np.roll(height, -1, it)) * len(height) / 2 for it in (1, 0)]
    vectors = np.dstack([*slopes, np.ones_like(height)])
    unit: Pixels = vectors / np.linalg.norm(vectors, axis=2, keepdims=True)
    return unit / 2 + 0.5


def occlusion(height: Pixels) -> Pixels:
    """Darkens what lies below its surroundings."""
    shade: Pixels = 1 - np.clip((blurred(height, 24) - height) / np.ptp(height) * 2, 0, 0.7)
    return shade


def crate() -> Material:
    """Planks in a braced frame, with riveted iron corners. One face of a 1 m crate."""
    u, v = grid(128)
    across = np.minimum(u, 1 - u)
    up = np.minimum(v, 1 - v)
    frame = bevel(0.14 - np.minimum(across, up), 0.015)
    brace = bevel(0.1 - np.abs(u - v), 0.02)
    planks = bevel(0.5 - np.abs(v * 7 % 1 - 0.5), 0.12)
    iron = bevel(0.24 - np.maximum(across, up), 0.01) * frame
    rivets = np.sqrt(bevel(0.03 - np.hypot(across - 0.075, up - 0.075), 0.03))
    height = np.maximum.reduce([0.01 * planks, 0.022 * brace, 0.03 * frame])
    height += 0.005 * iron + 0.02 * rivets

    # The grain runs along each board.
    athwart = np.where(frame > 0, np.where(across < up, u, v), np.where(brace > 0, u - v, v))
    grain = np.round(np.sin(athwart * 150 + 2 * np.sin(athwart * 47) + np.sin(9 * (u + v))))
    plank = rgb(0xB0763C) * (0.6 + 0.34 * planks + 0.06 * np.sin(np.floor(v * 7) * 5))[..., None]
    wood = np.where(np.maximum(frame, brace)[..., None] > 0.5, rgb(0xDCA45C), plank)
    metal = iron > 0.5
    shade = occlusion(height)
    wood *= ((1 + 0.035 * grain) * (0.6 + 0.4 * shade))[..., None]
    return Material(
        "crate",
        color_map=np.where(metal[..., None], rgb(0x8A8F9C), wood),
        normal_map=normals(height),
        surface_map=np.dstack([shade, np.where(metal, 0.4, 0.8), metal]),
    )


def stone() -> Material:
    """Courses of pale blocks, which each face's colour tints."""
    u, v = grid(256)
    row = np.floor(v * 6).astype(int)
    along = u * 3 + np.array([0, 0.5, 0.15, 0.6, 0.25, 0.7])[row]
    # The distance to a block's edge, with rounded corners.
    dx = np.maximum(np.abs(along % 1 - 0.5) / 3 - (1 / 6 - 0.025), 0)
    dy = np.maximum(np.abs(v * 6 % 1 - 0.5) / 6 - (1 / 12 - 0.025), 0)
    inside = 0.023 - np.hypot(dx, dy)
    tints = np.random.default_rng(4).uniform([0.8, -0.025], [0.97, 0.025], (6, 3, 2))
    light, warmth = np.moveaxis(tints[row, np.floor(along).astype(int) % 3], 2, 0)
    color = np.dstack([light + warmth, light, light - warmth])
    return Material(
        "stone",
        color_map=color * (0.68 + 0.32 * bevel(inside, 0.006))[..., None],
        normal_map=normals(0.007 * np.sqrt(bevel(inside, 0.014))),
        tile=3,
    )
