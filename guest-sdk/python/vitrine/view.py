"""How the scene is seen and lit. None of it is traced, and a scene load resets it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from wit_world.imports import view as _host

from ._values import Color, Vec3, record


@dataclass(frozen=True)
class Perspective:
    """A projection in which things shrink with distance, by its vertical field of view."""

    fov_degrees: float = 60.0


@dataclass(frozen=True)
class Orthographic:
    """A projection in which they do not, by how many metres it shows vertically."""

    height: float


@dataclass(frozen=True)
class Ray:
    """A half line from a camera's near plane. Its direction has the length 1."""

    origin: Vec3
    direction: Vec3


@dataclass(frozen=True)
class Camera:
    """An eye that draws from `near` to `far`. Up is +Y."""

    position: Vec3
    look_at: Vec3
    projection: Perspective | Orthographic = Perspective()
    near: float = 0.1
    far: float = 200.0

    @staticmethod
    def two_d(x: float, y: float, height: float) -> Camera:
        """The camera of a 2D game: it shows `height` metres around a point of the XY plane."""
        return Camera(Vec3(x, y, 100), Vec3(x, y, 0), Orthographic(height))

    @staticmethod
    def of(raw: _host.CameraState) -> Camera:
        """From the raw bindings' record."""
        is_perspective = isinstance(raw.projection, _host.Projection_Perspective)
        projection = (Perspective if is_perspective else Orthographic)(raw.projection.value)
        return Camera(Vec3.of(raw.position), Vec3.of(raw.look_at), projection, raw.near, raw.far)

    def raw(self) -> _host.CameraState:
        """As the raw bindings' record."""
        projection: _host.Projection
        if isinstance(self.projection, Perspective):
            projection = _host.Projection_Perspective(self.projection.fov_degrees)
        else:
            projection = _host.Projection_Orthographic(self.projection.height)
        return _host.CameraState(
            record(self.position), record(self.look_at), projection, self.near, self.far
        )

    def look_from(self, eye: Vec3, yaw_degrees: float, pitch_degrees: float) -> Camera:
        """This camera at `eye`, turned left from -Z by the yaw and raised by the pitch."""
        yaw = math.radians(yaw_degrees)
        pitch = math.radians(pitch_degrees)
        level = math.cos(pitch)
        ahead = Vec3(-math.sin(yaw) * level, math.sin(pitch), -math.cos(yaw) * level)
        return replace(self, position=eye, look_at=eye + ahead)

    def orbit(self, target: Vec3, yaw: float, pitch: float, distance: float) -> Camera:
        """This camera at `distance` from `target`, and looking at it.

        `yaw` turns it from +Z toward +X, and `pitch`, kept within ±1.55, raises it, in radians.
        """
        position = Vec3.of(_host.orbit(record(target), yaw, pitch, distance))
        return replace(self, position=position, look_at=target)

    def screen_ray(self, size: tuple[float, float], place: tuple[float, float]) -> Ray:
        """The ray through a place in a picture of `size`, from its top left."""
        origin, direction = _host.screen_ray(self.raw(), size, place)
        return Ray(Vec3.of(origin), Vec3.of(direction))

    def project(self, size: tuple[float, float], point: Vec3) -> tuple[float, float] | None:
        """Where a point falls in a picture of `size`, unless it is behind the camera."""
        return _host.project(self.raw(), size, record(point))

    def sees_sphere(self, size: tuple[float, float], center: Vec3, radius: float) -> bool:
        """Whether a sphere may show in a picture of `size`."""
        return _host.sees_sphere(self.raw(), size, record(center), radius)


@dataclass(frozen=True)
class Light:
    """The scene's one directional light: where it travels, its colour, and the ambient colour."""

    direction: Vec3
    color: Color
    ambient: Color


def camera() -> Camera:
    """The scene's camera."""
    return Camera.of(_host.camera())


def set_camera(camera: Camera) -> None:
    """Replaces the scene's camera."""
    _host.set_camera(camera.raw())


def look(position: Vec3, at: Vec3) -> None:
    """Moves the camera, keeping its projection."""
    raw = _host.camera()
    raw.position = record(position)
    raw.look_at = record(at)
    _host.set_camera(raw)


def light() -> Light:
    """The scene's light."""
    direction, color, ambient = _host.light()
    return Light(Vec3.of(direction), Color.of(color), Color.of(ambient))


def set_light(light: Light) -> None:
    """Replaces the scene's light."""
    _host.set_light(record(light.direction), record(light.color), record(light.ambient))


def background() -> Color:
    """The colour of empty pixels."""
    return Color.of(_host.background())


def set_background(color: Color) -> None:
    """Sets the colour of empty pixels."""
    _host.set_background(record(color))


def set_fog(color: Color, start: float, end: float) -> None:
    """Fades surfaces to a colour from one distance from the eye to another."""
    _host.set_fog(record(color), start, end)
