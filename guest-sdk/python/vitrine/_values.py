"""Vectors, rotations, boxes and colours. They are frozen, so `me.position.x = 1` is an error."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wit_world.imports import types


def f32(value: float) -> float:
    """The nearest 32-bit float, which is what the host stores and what Rust and C compute in."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


def record(value: Vec3 | Quat | Aabb | Color | None) -> Any:
    """The bindings read a record by its fields' names, so ours need no conversion."""
    return value


@dataclass(frozen=True, slots=True)
class Vec2:
    """A point, a direction or a size in 2D: +X right, +Y up."""

    x: float = 0.0
    y: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __add__(self, other: Vec2) -> Vec2:
        return Vec2(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vec2) -> Vec2:
        return Vec2(self.x - other.x, self.y - other.y)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __mul__(self, factor: float) -> Vec2:
        return Vec2(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def dot(self, other: Vec2) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y

    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> Vec2:
        """The same direction at length 1. Zero stays zero."""
        return self / (self.length() or 1.0)

    def extend(self, z: float = 0.0) -> Vec3:
        """The same with a z."""
        return Vec3(self.x, self.y, z)


@dataclass(frozen=True, slots=True)
class Vec3:
    """A point, a direction or a scale: +X right, +Y up, -Z forward, in metres."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    @staticmethod
    def of(raw: types.Vec3) -> Vec3:
        """From the raw bindings' record."""
        return Vec3(raw.x, raw.y, raw.z)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec3) -> Vec3:
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec3) -> Vec3:
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __neg__(self) -> Vec3:
        return Vec3(-self.x, -self.y, -self.z)

    def __mul__(self, factor: float) -> Vec3:
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Vec3:
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def dot(self, other: Vec3) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec3) -> Vec3:
        """The cross product."""
        return Vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def scaled(self, scale: Vec3) -> Vec3:
        """Each component times that of `scale`."""
        return Vec3(self.x * scale.x, self.y * scale.y, self.z * scale.z)

    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> Vec3:
        """The same direction at length 1. Zero stays zero."""
        return self / (self.length() or 1.0)


@dataclass(frozen=True, slots=True)
class Quat:
    """A rotation."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0

    @staticmethod
    def from_axis_angle(axis: Vec3, radians: float) -> Quat:
        """A turn that is anticlockwise when the axis points at the viewer."""
        x, y, z = axis.normalized() * math.sin(radians / 2)
        return Quat(x, y, z, math.cos(radians / 2))

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z, self.w))

    def __mul__(self, first: Quat) -> Quat:
        """The rotation that turns by `first`, and then by this."""
        ours = Vec3(self.x, self.y, self.z)
        theirs = Vec3(first.x, first.y, first.z)
        x, y, z = theirs * self.w + ours * first.w + ours.cross(theirs)
        return Quat(x, y, z, self.w * first.w - ours.dot(theirs))

    def normalized(self) -> Quat:
        """The same rotation at length 1, which repeated products drift from."""
        length = math.hypot(*self) or 1.0
        return Quat(*(part / length for part in self))

    def rotate(self, vector: Vec3) -> Vec3:
        """A vector after this rotation."""
        axis = Vec3(self.x, self.y, self.z)
        swing = axis.cross(vector) * 2
        return vector + swing * self.w + axis.cross(swing)


@dataclass(frozen=True, slots=True)
class Aabb:
    """A box along the axes."""

    min: Vec3
    max: Vec3

    @staticmethod
    def of(raw: types.Aabb) -> Aabb:
        """From the raw bindings' record."""
        return Aabb(Vec3.of(raw.min), Vec3.of(raw.max))

    @staticmethod
    def centered(size: Vec3) -> Aabb:
        """A box of this size around the origin."""
        return Aabb(size * -0.5, size * 0.5)

    @staticmethod
    def rect(left: float, bottom: float, right: float, top: float) -> Aabb:
        """A rectangle in XY, as deep as a sprite's bounds."""
        return Aabb(Vec3(left, bottom, -100.0), Vec3(right, top, 100.0))


@dataclass(frozen=True, slots=True)
class Color:
    """A colour with straight alpha; 1 is full strength. The default is white."""

    r: float = 1.0
    g: float = 1.0
    b: float = 1.0
    a: float = 1.0

    @staticmethod
    def of(raw: types.Color) -> Color:
        """From the raw bindings' record."""
        return Color(raw.r, raw.g, raw.b, raw.a)

    @staticmethod
    def hex(rgb: int, alpha: float = 1.0) -> Color:
        """From `0xRRGGBB`."""
        return Color((rgb >> 16 & 255) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, alpha)

    def __iter__(self) -> Iterator[float]:
        return iter((self.r, self.g, self.b, self.a))

    def to_linear(self) -> Color:
        """This colour, given as a screen shows it, for a scene whose `color_space` is `linear`."""

        def decode(part: float) -> float:
            return part / 12.92 if part <= 0.04045 else math.pow((part + 0.055) / 1.055, 2.4)

        return Color(decode(self.r), decode(self.g), decode(self.b), self.a)

    def argb(self) -> int:
        """As `0xAARRGGBB`."""
        parts = (self.a, self.r, self.g, self.b)
        return int.from_bytes(bytes(int(min(max(part, 0), 1) * 255 + 0.5) for part in parts))
