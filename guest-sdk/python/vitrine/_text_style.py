"""How shaped text is wrapped and aligned."""

from typing import Literal, TypedDict, get_args

from ._tags import DrawMeasure
from ._words import bits

Align = Literal["left", "center", "right", "start", "end"]
VerticalAlign = Literal["top", "middle", "bottom"]
Direction = Literal["ltr", "rtl"]


class TextStyle(TypedDict, total=False):
    """Text that is given any of these is shaped."""

    shaped: bool
    width: float
    align: Align
    vertical_align: VerticalAlign
    line_spacing: float
    direction: Direction


_NUMBERS = {"width": DrawMeasure.WIDTH, "line_spacing": DrawMeasure.LINE_SPACING}
_CHOICES = {
    "align": (DrawMeasure.ALIGN, get_args(Align)),
    "vertical_align": (DrawMeasure.VERTICAL_ALIGN, get_args(VerticalAlign)),
    "direction": (DrawMeasure.DIRECTION, get_args(Direction)),
}


def settings(style: TextStyle) -> list[int] | None:
    """The words of a style, or None for plain text."""
    words = []
    for name, value in style.items():
        if name in _NUMBERS:
            if not isinstance(value, int | float):
                raise TypeError(f"{name} is {value!r}; use a number")
            words += [_NUMBERS[name], *bits(value)]
        elif name in _CHOICES:
            tag, choices = _CHOICES[name]
            if value not in choices:
                raise ValueError(f"{name} is {value!r}; use one of {', '.join(choices)}")
            words += [tag, choices.index(value)]
        elif name != "shaped":
            raise TypeError(f"text has no option {name!r}")
    return words if words or style.get("shaped") else None
