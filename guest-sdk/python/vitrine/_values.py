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


def bits(*values: float) -> tuple[int, ...]:
    """Floats as they travel in the contract's lists."""
    return struct.unpack(f"<{len(values)}I", struct.pack(f"<{len(values)}f", *values))


def record(value: Vec3 | Quat | Aabb | Color | None) -> Any:
    """The bindings read a record by its fields' names, so ours need no conversion."""
    return value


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

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z, self.w))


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


@dataclass(frozen=True, slots=True)
class Color:
    """A colour with straight alpha; 1 is full strength. The default is white."""

    r: float = 1.0
    g: float = 1.0
    b: float = 1.0
    a: float = 1.0

    @staticmethod
    def hex(rgb: int, alpha: float = 1.0) -> Color:
        """From `0xRRGGBB`."""
        return Color((rgb >> 16 & 255) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, alpha)

    def __iter__(self) -> Iterator[float]:
        return iter((self.r, self.g, self.b, self.a))

    def argb(self) -> int:
        """As `0xAARRGGBB`."""
        parts = (self.a, self.r, self.g, self.b)
        return int.from_bytes(bytes(int(min(max(part, 0), 1) * 255 + 0.5) for part in parts))
