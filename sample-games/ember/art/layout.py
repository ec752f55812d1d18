"""Turns a level's plan into layers of tiles."""

from random import Random

from . import decor, terrain
from .decor import Frames
from .levels import Level
from .picture import TILE
from .themes import Theme
from .tileset import Tileset

Layer = dict[tuple[int, int], int]


def ground(level: Level, theme: Theme, tiles: Tileset) -> Layer:
    out = {}
    for x, y, cell in level.cells():
        if cell in terrain.SURFACES:
            near = (level.at(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
            around = "".join(it if it in terrain.SURFACES else "." for it in near)
            out[x, y] = tiles.add([terrain.tile(theme.ground, around, x % 2)], cell)
        elif cell == "=":
            piece = 0 if level.at(x - 1, y) not in "=#" else 1 + (level.at(x + 1, y) not in "=#")
            out[x, y] = tiles.add([decor.PLANKS[piece]], cell)
        elif cell == "^":
            out[x, y] = tiles.add([decor.SPIKES], cell)
    return out


def dressing(level: Level, theme: Theme, tiles: Tileset) -> dict[str, Layer]:
    """The layers that nothing collides with."""
    layers: dict[str, Layer] = {"scenery": {}, "decoration": {}, "foreground": {}}
    random = Random(level.title)

    def stamp(layer: str, frames: Frames, x: int, y: int, hangs: bool = False) -> None:
        columns, rows = frames[0].width // TILE, frames[0].height // TILE
        for row in range(rows):
            for column in range(columns):
                piece = [it.cut(column * TILE, row * TILE, TILE, TILE) for it in frames]
                if number := tiles.add(piece):
                    at = (x - columns // 2 + column, y + row - (0 if hangs else rows - 1))
                    layers[layer][at] = number

    def run(layer: str, frames: Frames, x: int, y: int, step: int) -> None:
        """Repeats a tile up or down until it meets the ground."""
        while 0 <= y < level.height and level.at(x, y) != "#":
            stamp(layer, frames, x, y)
            y += step

    for x, y, cell in level.cells():
        # Nothing grows where it could hide spikes or a spring.
        bare = cell == "." and not {level.at(x - 1, y), level.at(x + 1, y)} & set("^m!$@")
        bare &= (x, y) not in layers["decoration"]
        if cell == "|":
            run("scenery", decor.waterfall(["VC", "vV", "v"]), x, y, 1)
        elif cell == "=" and "." in (level.at(x - 1, y), level.at(x + 1, y)):
            if theme.chains:
                run("decoration", [decor.CHAIN], x, y - 1, -1)
            else:
                run("decoration", [decor.POST], x, y, 1)
        elif cell in theme.scenery:
            large = theme.scenery[cell][0].width > TILE
            stamp("scenery" if large else "decoration", theme.scenery[cell], x, y)
        elif cell == "~":
            stamp("foreground", theme.water[level.at(x, y - 1) == "~"], x, y)
        elif cell == "#":
            buried = all(level.at(x + dx, y + dy) == "#" for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            if buried and random.random() < 0.12:
                stamp("foreground", random.choice(theme.buried), x, y)
        elif bare and level.at(x, y + 1) == "#" and random.random() < 0.65:
            stamp("decoration", random.choice(theme.standing), x, y)
        elif cell == "." and level.at(x, y - 1) == "#" and random.random() < 0.6:
            stamp("decoration", random.choice(theme.hanging), x, y, hangs=True)
        clear = cell not in terrain.SURFACES and cell not in "^~"
        if clear and level.at(x, y + 1) == "#" and random.random() < 0.5:
            stamp("foreground", random.choice(theme.front), x, y)
    return layers
