"""Draws a tile of ground to suit its eight neighbours."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .picture import TILE, Picture

# How far below the tile's top the surface is, at its left and right sides.
SURFACES = {
    "#": (0, 0),
    "/": (16, 0),
    "`": (0, 16),
    "a": (16, 8),
    "b": (8, 0),
    "c": (0, 8),
    "d": (8, 16),
}
# The texture repeats every two tiles across. These are its stones' centres.
STONES = [(3, 2), (12, 4), (20, 1), (27, 5), (6, 10), (15, 12), (22, 9), (30, 13)]
FRINGE = "01221001232100122100123321011210"


@dataclass(frozen=True)
class Ground:
    rock: tuple[str, ...]  # from dark to light
    cover: str  # what grows on top, from light to dark
    thickness: int
    bricks: bool = False


def stone(x: int, y: int, bricks: bool) -> int:
    """Which stone of the texture a pixel belongs to."""
    x, y = x % 32, y % 16
    if bricks:
        return (x // 16) if y < 8 else 2 + sum(x >= edge for edge in (6, 22, 32)) % 2
    gaps = [(abs((x - a + 16) % 32 - 16), abs((y - b + 8) % 16 - 8)) for a, b in STONES]
    return min(range(len(gaps)), key=lambda i: gaps[i][0] ** 2 + 1.5 * gaps[i][1] ** 2)


@cache
def relief(x: int, y: int, bricks: bool) -> int:
    """0 in a crack, 3 on a stone's lit edge, 1 on its shaded edge and 2 on its face."""

    def other(dx: int, dy: int) -> bool:
        return stone(x + dx, y + dy, bricks) != stone(x, y, bricks)

    if other(1, 0) or other(0, 1):
        return 0
    if other(0, -1):
        return 3
    return 1 if other(0, 2) or other(2, 0) or (x * x * 3 + y * 7 + x * y) % 29 == 0 else 2


@cache
def tile(ground: Ground, around: str, column: int) -> Picture:
    """`around` is three rows of three cells, and `column` is 0 or 1."""
    solid = np.zeros((3 * TILE, 3 * TILE), bool)
    for i, cell in enumerate(around):
        if cell in SURFACES:
            left, right = SURFACES[cell]
            for x in range(TILE):
                top = int(left + (right - left) * (x + 0.5) / TILE + 0.49)
                solid[i // 3 * TILE + top : (i // 3 + 1) * TILE, i % 3 * TILE + x] = True
    for dx, dy in ((0, 0), (2, 0), (0, 2), (2, 2)):
        if around[4] == "#" and around[3 + dx] == around[1 + 3 * dy] == ".":
            x, y = TILE + 15 * dx // 2, TILE + 15 * dy // 2
            solid[y, x] = solid[y, x + 1 - dx] = solid[y + 1 - dy, x] = False
    air_y, air_x = np.nonzero(~solid)
    out = Picture(TILE, TILE)
    for x, y in out.points():
        px, py, u = x + TILE, y + TILE, x + column * TILE
        if not solid[py, px]:
            continue
        gap = float(np.hypot(air_x - px, air_y - py).min(initial=17))
        depth = next((d for d in range(TILE) if not solid[py - d - 1, px]), 99)
        cover = ground.thickness + int(FRINGE[u])
        light = relief(u, y, ground.bricks)
        reach = gap + stone(u, y, ground.bricks) * 5 % 4
        if reach > 16.5:
            shade = [0, 0, 1, 1][light]
        elif reach > 11:
            shade = [0, 1, 2, 2][light] if reach > 13 else [0, 2, 2, 3][light]
        else:
            shade = [1, 2, 3, 4][light]
        colour = ground.rock[shade]
        if gap <= 1 and depth > 0:
            colour = "K"
        elif depth <= cover:
            colour = ground.cover[
                0 if depth < 1 + (u % 5 < 3) else 3 if depth == cover else 1 + (depth > cover - 2)
            ]
        elif depth == cover + 1:
            colour = ground.rock[0]
        out.dot(x, y, colour)
    return out
