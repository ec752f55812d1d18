"""2D drawing over the scene, from the game's `draw`, in pixels from the top left."""

from wit_world.imports import assets as _assets
from wit_world.imports import draw as _host

from ._tags import DrawOverlay
from ._values import Color, bits


def size() -> tuple[int, int]:
    """The size of this frame, which depends on the window."""
    return _host.frame_size()


def rect(x: float, y: float, width: float, height: float, color: Color = Color()) -> None:
    """Fills a rectangle."""
    _host.overlay([DrawOverlay.RECTANGLE, *bits(x, y, width, height), color.argb()], "")


def line(
    x1: float, y1: float, x2: float, y2: float, color: Color = Color(), *, thickness: float = 1.0
) -> None:
    """Draws a line with square ends."""
    _host.overlay([DrawOverlay.LINE, *bits(x1, y1, x2, y2, thickness), color.argb()], "")


def image(
    texture: str,
    x: float,
    y: float,
    width: float,
    height: float,
    *,
    region: tuple[float, float, float, float] = (0, 0, 0, 0),
    tint: Color = Color(),
    smooth: bool = False,
) -> None:
    """Draws a texture, or a region of it in texels, over a rectangle."""
    rectangles = bits(*region, x, y, width, height)
    _host.overlay([DrawOverlay.IMAGE, 0, len(texture.encode()), *rectangles, tint.argb(), int(smooth)], texture)


def measure(text: str, *, size: float = 8.0, font: str = "") -> tuple[float, float]:
    """The width and height of text. This works outside `draw` too."""
    return _assets.measure_text(font, size, text)


def text(
    text: str,
    x: float,
    y: float,
    color: Color = Color(),
    *,
    size: float = 8.0,
    font: str = "",
    centered: bool = False,
) -> None:
    """Draws text from its top left, or around a point. The built-in font takes multiples of 8."""
    if centered:
        width, height = measure(text, size=size, font=font)
        x, y = x - width / 2, y - height / 2
    split = len(font.encode())
    strings = (0, split, split, len(text.encode()))
    _host.overlay([DrawOverlay.TEXT, *strings, *bits(x, y, size), color.argb()], font + text)
