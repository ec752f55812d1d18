"""Plays the files in `assets/sounds`. Nothing about playback can be read."""

from dataclasses import dataclass

from wit_world.imports import sound as _host
from wit_world.imports.sound import stop_all

from ._entity import Entity
from ._values import Vec3, record

__all__ = ["Voice", "music", "play", "play_at", "set_listener", "start_loop", "stop_all"]


@dataclass(frozen=True)
class Voice:
    """One playing of a sound. Using one that has ended does nothing, and so does the default."""

    id: int = 0

    def stop(self) -> None:
        """Ends it."""
        _host.stop(self.id)

    def set_volume(self, volume: float) -> None:
        """0 to 4."""
        _host.set_volume(self.id, volume)

    def fade(self, volume: float, seconds: float, *, stop: bool = False) -> None:
        """Takes a loop's volume evenly to another, and then perhaps ends it."""
        _host.fade(self.id, volume, seconds, stop)

    def set_pitch(self, pitch: float) -> None:
        """0.125 to 8; 2 is an octave up."""
        _host.set_pitch(self.id, pitch)

    def set_pan(self, pan: float) -> None:
        """From -1, the left, to 1."""
        _host.set_pan(self.id, pan)

    def set_place(self, at: Entity | Vec3) -> None:
        """Moves a voice of `play_at`."""
        on, point = _place(at)
        _host.set_place(self.id, on, record(point))


def play(name: str, *, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> Voice:
    """Plays a sound once."""
    return Voice(_host.play(name, volume, pitch, pan))


def start_loop(name: str, *, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> Voice:
    """Repeats a sound until it is stopped, across scene loads too."""
    return Voice(_host.start_loop(name, volume, pitch, pan))


def play_at(
    name: str,
    at: Entity | Vec3,
    *,
    volume: float = 1.0,
    pitch: float = 1.0,
    near: float = 5.0,
    far: float = 50.0,
    loop: bool = False,
) -> Voice:
    """Plays a sound in the world, at full volume out to `near` and silent from `far`.

    A loop ends with its entity, or with the scene.
    """
    on, point = _place(at)
    return Voice(_host.play_at(name, volume, pitch, on, record(point), (near, far), loop))


def set_listener(listener: Entity | None) -> None:
    """Has sounds in the world be heard from an entity, or with None from the camera."""
    _host.set_listener(listener.id if listener else 0)


def music(name: str | None, *, volume: float = 1.0, fade: float = 1.0) -> Voice:
    """Fades a loop in as the music, unless it is that already, and the music before it out."""
    return Voice(_host.music(name or "", volume, fade))


def _place(at: Entity | Vec3) -> tuple[int, Vec3]:
    return (at.id, Vec3()) if isinstance(at, Entity) else (0, at)
