"""The tags of the contract's word lists.

Generated from wit/ by `./dev bindings`. Do not edit.
"""

from typing import Final


class AssetsBakeImpostor:
    """The tags of `assets.bake-impostor`."""

    SKY: Final = 1
    LIGHT: Final = 2


class AssetsSetMaterial:
    """The tags of `assets.set-material`."""

    ALBEDO: Final = 1
    SHADING: Final = 2
    ALPHA: Final = 3
    TWO_SIDED: Final = 4
    NEAREST_FILTER: Final = 5
    GRID: Final = 6
    GLOSS: Final = 7
    SURFACE: Final = 8
    EMISSION: Final = 9
    ON_TOP: Final = 10


class DrawEffects:
    """The tags of `draw.effects`."""

    SKY: Final = 1
    HAZE: Final = 2
    SHADOWS: Final = 3
    POST: Final = 4
    POINT_LIGHT: Final = 5
    SPOT_LIGHT: Final = 6
    CLEAR: Final = 7


class DrawMarks:
    """The tags of `draw.marks`."""

    LABEL: Final = 1
    LINE: Final = 2
    SHAPED_LABEL: Final = 3


class DrawMeasure:
    """The tags of `draw.measure`."""

    WIDTH: Final = 1
    ALIGN: Final = 2
    VERTICAL_ALIGN: Final = 3
    LINE_SPACING: Final = 4
    DIRECTION: Final = 5


class DrawOverlay:
    """The tags of `draw.overlay`."""

    RECTANGLE: Final = 1
    LINE: Final = 2
    IMAGE: Final = 3
    NINE_SLICE: Final = 4
    TEXT: Final = 5
    DEBUG_TEXT: Final = 6
    ANCHORED_DEBUG_TEXT: Final = 7
    SHAPED_TEXT: Final = 8


class TerrainConfigure:
    """The tags of `terrain.configure`."""

    VISIBLE: Final = 1
    MAP_FILTER: Final = 2
    LAYER_FILTER: Final = 3


class TerrainCreate:
    """The tags of `terrain.create`."""

    SPACING: Final = 1
    CENTRE: Final = 2
    CHUNK_SIZE: Final = 3
    LEVELS: Final = 4
    DETAIL_DISTANCE: Final = 5
