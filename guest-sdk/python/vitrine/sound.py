"""Plays the files in `assets/sounds`. Nothing about playback can be read."""

from dataclasses import dataclass

from wit_world.imports import sound as _host
from wit_world.imports.sound import stop_all

__all__ = ["Voice", "music", "play", "start_loop", "stop_all"]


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


def play(name: str, *, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> Voice:
    """Plays a sound once."""
    return Voice(_host.play(name, volume, pitch, pan))


def start_loop(name: str, *, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0) -> Voice:
    """Repeats a sound until it is stopped, across scene loads too."""
    return Voice(_host.start_loop(name, volume, pitch, pan))


def music(name: str | None, *, volume: float = 1.0, fade: float = 1.0) -> Voice:
    """Fades a loop in as the music, unless it is that already, and the music before it out."""
    return Voice(_host.music(name or "", volume, fade))
