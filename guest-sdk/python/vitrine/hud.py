"""2D drawing over the scene, from the game's `draw`, in pixels from the top left."""

from typing import Unpack

from wit_world.imports import assets as _assets
from wit_world.imports import draw as _host

from ._tags import DrawOverlay
from ._text_style import TextStyle, settings
from ._values import Color, Vec3
from ._words import bits, spans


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
    margins: tuple[float, float, float, float] | None = None,
    margin_scale: float = 1.0,
) -> None:
    """Draws a texture, or a region of it in texels, over a rectangle.

    With left, top, right and bottom `margins` in texels it is a nine-slice: only its middle
    stretches, and the margins are drawn at `margin_scale`.
    """
    words = [*spans(texture), *bits(*region, x, y, width, height), tint.argb(), int(smooth)]
    if margins is None:
        _host.overlay([DrawOverlay.IMAGE, *words], texture)
    else:
        _host.overlay([DrawOverlay.NINE_SLICE, *words, *bits(*margins, margin_scale)], texture)


def measure(
    text: str, *, size: float = 8.0, font: str = "", **style: Unpack[TextStyle]
) -> tuple[float, float]:
    """The width and height of text: anywhere if it is plain, and in `draw` if it is shaped."""
    words = settings(style)
    if words is None:
        return _assets.measure_text(font, size, text)
    return _host.measure(font, size, text, words)[:2]


def line_count(text: str, *, size: float = 8.0, font: str = "", **style: Unpack[TextStyle]) -> int:
    """How many lines text has once it is shaped. This works only in `draw`."""
    return _host.measure(font, size, text, settings(style) or [])[2]


def text(
    text: str,
    x: float,
    y: float,
    color: Color = Color(),
    *,
    size: float = 8.0,
    font: str = "",
    centered: bool = False,
    **style: Unpack[TextStyle],
) -> None:
    """Draws text from its top left, or around a point. The built-in font takes multiples of 8.

    With any of `style` it is shaped. Its lines then wrap at `width` and are aligned within that,
    or else on `x`, and `font` may have several names with commas between.
    """
    words = settings(style)
    if words is not None:
        if centered:
            x -= style.get("width", 0) / 2
            words += settings({"align": "center", "vertical_align": "middle"}) or []
        command = [DrawOverlay.SHAPED_TEXT, *spans(font, text), *bits(x, y, size), color.argb()]
        _host.overlay([*command, len(words), *words], font + text)
        return
    if centered:
        width, height = measure(text, size=size, font=font)
        x -= width / 2
        y -= height / 2
    _write(DrawOverlay.TEXT, font, text, bits(x, y, size), color)


def debug_text(text: str, x: float, y: float, color: Color = Color(), *, font: str = "") -> None:
    """Draws text that reads on any background: 14 pixels high, over a dark copy of itself."""
    _write(DrawOverlay.DEBUG_TEXT, font, text, bits(x, y), color)


def debug_text_at(text: str, point: Vec3, color: Color = Color(), *, font: str = "") -> None:
    """Likewise, from where a point of the world shows, unless that is behind the camera."""
    _write(DrawOverlay.ANCHORED_DEBUG_TEXT, font, text, bits(*point), color)


def _write(tag: int, font: str, text: str, place: list[int], color: Color) -> None:
    _host.overlay([tag, *spans(font, text), *place, color.argb()], font + text)
