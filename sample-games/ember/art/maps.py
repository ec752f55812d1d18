"""Writes the levels as Tiled maps."""

from pathlib import Path

from . import layout
from .levels import SAMPLER, Level
from .palette import ink
from .picture import TILE
from .themes import Theme
from .tileset import Tileset

OBJECTS = {
    "@": ("hero", 10, 14),
    "e": ("beetle", 16, 16),
    "*": ("spark", 16, 16),
    "!": ("lantern", 16, 32),
    "$": ("beacon", 32, 48),
    "m": ("spring", 16, 16),
}


def objects(level: Level) -> list[str]:
    out: list[str] = []
    for x, y, cell in level.cells():
        start = f'  <object id="{len(out) + 1}"'
        if cell in OBJECTS:
            kind, width, height = OBJECTS[cell]
            name = ' name="hero"' if kind == "hero" else ""
            left, top = x * TILE + max(TILE - width, 0) // 2, (y + 1) * TILE - height
            place = f'x="{left}" y="{top}" width="{width}" height="{height}"'
            out.append(f'{start}{name} type="{kind}" {place}/>\n')
        elif cell in level.lifts:
            place = f'x="{x * TILE}" y="{y * TILE}" width="48" height="8"'
            properties = "".join(
                f'    <property name="{name}" type="float" value="{value:g}"/>\n'
                for name, value in zip(("dx", "dy", "seconds"), level.lifts[cell], strict=True)
            )
            body = f"   <properties>\n{properties}   </properties>\n"
            out.append(f'{start} type="lift" {place}>\n{body}  </object>\n')
    # Unseen walls just outside the map keep the hero on it.
    for left in (-TILE, level.width * TILE) if out else ():
        place = f'x="{left}" y="{-8 * TILE}" width="{TILE}" height="{(level.height + 16) * TILE}"'
        out.append(f'  <object id="{len(out) + 1}" type="solid" {place}/>\n')
    return out


def image_layers(theme: Theme) -> list[str]:
    out = []
    for number, it in enumerate(theme.backdrops, 1):
        # Parallax is measured from the view's centre, which is 160, 90 at the map's top left.
        rise = round(it.parallax / 4, 2)
        x, y = round(-160 * (1 - it.parallax)), round(-90 * (1 - rise)) - (rise > 0)
        size = f'width="{it.picture.width}" height="{it.picture.height}"'
        out.append(
            f' <imagelayer id="{number}" name="{it.name}" offsetx="{x}" offsety="{y}"'
            f' parallaxx="{it.parallax:g}" parallaxy="{rise:g}" repeatx="1">\n'
            f'  <image source="backdrops/{theme.name}-{it.name}.png" {size}/>\n </imagelayer>\n'
        )
    return out


def document(level: Level, theme: Theme, ground: layout.Layer, sets: list[Tileset]) -> str:
    tiles = {"ground": ground, **layout.dressing(level, theme, sets[1])}
    layers, things = image_layers(theme), objects(level)
    size = f'width="{level.width}" height="{level.height}"'
    for name in ("scenery", "decoration", "ground", "objects", "foreground"):
        head = f'id="{len(layers) + 1}" name="{name}"'
        if name == "objects":
            body = f">\n{''.join(things)} </objectgroup>" if things else "/>"
            layers.append(f" <objectgroup {head}{body}\n")
            continue
        rows = ",\n".join(
            ",".join(str(tiles[name].get((x, y), 0)) for x in range(level.width))
            for y in range(level.height)
        )
        layers.append(
            f' <layer {head} {size}>\n  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'
        )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<map version="1.8" tiledversion="1.8.2" orientation="orthogonal"'
        f' renderorder="right-down" {size} tilewidth="16" tileheight="16" infinite="0"'
        f' backgroundcolor="#{bytes(ink(theme.colour)[:3]).hex()}"'
        f' nextlayerid="{len(layers) + 1}" nextobjectid="{len(things) + 1}">\n'
        f' <properties>\n  <property name="title" value="{level.title}"/>\n </properties>\n'
        + "".join(f' <tileset firstgid="{it.first}" source="{it.name}.tsx"/>\n' for it in sets)
        + "".join(layers)
        + "</map>\n"
    )


def write(folder: Path, theme: Theme, levels: list[Level]) -> None:
    """Writes the maps of one theme, with their tilesets and backdrops."""
    solids = Tileset(theme.name, 1)
    layout.ground(SAMPLER, theme, solids)
    grounds = [layout.ground(level, theme, solids) for level in levels]
    sets = [solids, Tileset(f"{theme.name}-decor", solids.next_first())]
    for level, ground in zip(levels, grounds, strict=True):
        (folder / f"{level.name}.tmx").write_text(document(level, theme, ground, sets))
    for tileset in sets:
        tileset.write(folder)
    for backdrop in theme.backdrops:
        backdrop.picture.save(folder / "backdrops" / f"{theme.name}-{backdrop.name}.png")
