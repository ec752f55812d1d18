"""A small picture that is drawn in the palette's colours, with no smoothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from .palette import ink

TILE = 16
BAYER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]


def dither(x: int, y: int) -> float:
    """An ordered threshold between 0 and 1."""
    return (BAYER[y % 4][x % 4] + 0.5) / 16


class Picture:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGBA", (width, height))
        self.pen = ImageDraw.Draw(self.image)

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def has(self, x: int, y: int) -> bool:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.image.getpixel((x, y)) != ink(".")

    def dot(self, x: float, y: float, colour: str) -> None:
        self.pen.point((round(x), round(y)), ink(colour))

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        if width > 0 and height > 0:
            self.pen.rectangle((x, y, x + width - 1, y + height - 1), ink(colour))

    def oval(self, x: float, y: float, rx: float, ry: float, colour: str) -> None:
        for row in range(int(y - ry) - 1, int(y + ry) + 2):
            if abs(row + 0.5 - y) < ry:
                half = rx * (1 - ((row + 0.5 - y) / ry) ** 2) ** 0.5
                self.box(round(x - half), row, round(x + half) - round(x - half), 1, colour)

    def shape(self, corners: Sequence[tuple[float, float]], colour: str) -> None:
        self.pen.polygon([(round(x), round(y)) for x, y in corners], ink(colour))

    def put(self, other: "Picture", x: int = 0, y: int = 0) -> "Picture":
        self.image.alpha_composite(other.image, (x, y))
        return self

    def cut(self, x: int, y: int, width: int, height: int) -> "Picture":
        return Picture(width, height).put(self, -x, -y)

    def flipped(self) -> "Picture":
        """Upside down."""
        out = Picture(self.width, self.height)
        out.image.paste(self.image.transpose(Image.Transpose.FLIP_TOP_BOTTOM))
        return out

    def scaled(self, width: int, height: int) -> "Picture":
        out = Picture(width, height)
        out.image.paste(self.image.resize((width, height), Image.Resampling.NEAREST))
        return out

    def outlined(self, colour: str = "K") -> "Picture":
        """The same size, with a line round whatever is drawn."""
        solid = np.pad(np.asarray(self.image)[:, :, 3] > 0, 1)
        near = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
        out = Picture(self.width, self.height)
        out.image.paste(ink(colour), mask=Image.fromarray(near))
        return out.put(self)

    def save(self, path: Path) -> None:
        self.image.save(path, optimize=True)


def grid(text: str) -> Picture:
    """A picture from rows of colours' names, parted by white space."""
    rows = text.split()
    out = Picture(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            out.dot(x, y, colour)
    return out


def grids(text: str) -> list[Picture]:
    """Several pictures, written side by side."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(rows)) for rows in zip(*lines, strict=True)]


def standing(picture: Picture, width: int = TILE, height: int = TILE, lift: int = 0) -> Picture:
    """`picture` at the middle of the bottom of a frame."""
    x, y = (width - picture.width) // 2, height - picture.height - lift
    return Picture(width, height).put(picture, x, y)
