"""The scene's camera and background. They are not traced, and a scene load resets them."""

from wit_world.imports import view as _host

from ._values import Color, Vec3, record


def look(position: Vec3, at: Vec3) -> None:
    """Moves the camera, keeping its projection."""
    camera = _host.camera()
    camera.position, camera.look_at = record(position), record(at)
    _host.set_camera(camera)


def set_background(color: Color) -> None:
    """Sets the colour of empty pixels."""
    _host.set_background(record(color))


def set_fog(color: Color, start: float, end: float) -> None:
    """Fades surfaces to a colour from one distance from the eye to another."""
    _host.set_fog(record(color), start, end)
