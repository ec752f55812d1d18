"""A small synthesiser with a chip's voices. They are made of harmonics, so nothing aliases."""

import subprocess
import wave
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22050


def pulse(duty: float) -> list[float]:
    return [float(np.sin(np.pi * n * duty)) / n * 0.9**n for n in range(1, 16)]


# The strength of each harmonic.
SQUARE, REED, THIN = pulse(0.5), pulse(0.25), pulse(0.125)
TRIANGLE = [n % 2 / n**2 for n in range(1, 12)]
BASS = [1, 0.3, 0.2, 0.05, 0.06]
BELL = [1, 0.2, 0, 0.12]


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def envelope(t: Samples, decay: float) -> Samples:
    """Starts and ends at zero, so that nothing clicks."""
    out: Samples = (
        np.exp(-decay * t) * np.minimum(t / 0.004, 1) * np.minimum((t[-1] - t) / 0.025, 1)
    )
    return out


def tone(
    note: float,
    seconds: float,
    voice: Sequence[float],
    decay: float,
    slide: float = 0,
    vibrato: float = 0,
) -> Samples:
    """A MIDI note. `slide` and `vibrato` are in semitones."""
    t = times(seconds)
    bend = slide * t / seconds + vibrato * np.minimum(t / 0.3, 1) * np.sin(2 * np.pi * 6 * t)
    hertz = 440 * 2 ** ((note - 69 + bend) / 12)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    out = np.zeros(len(t))
    for n, strength in enumerate(voice, 1):
        if n * hertz.max() < RATE * 0.45:
            out += strength * np.cos(n * phase)
    return out * envelope(t, decay)


def noise(seconds: float, width: int, decay: float) -> Samples:
    """Noise, the duller the greater `width` is."""
    t = times(seconds)
    white = np.random.default_rng(1).uniform(-1, 1, len(t))
    window = np.hanning(width + 2)
    return np.convolve(white, window / np.linalg.norm(window), "same") * envelope(t, decay)


def mix(parts: Iterable[tuple[float, Samples]], seconds: float = 0) -> Samples:
    """Adds up (start, samples). What rings past `seconds` wraps round, so a loop has no seam."""
    placed = [(round(start * RATE), samples) for start, samples in parts]
    out = np.zeros(round(seconds * RATE) or max(at + len(it) for at, it in placed))
    for at, samples in placed:
        out[(at + np.arange(len(samples))) % len(out)] += samples
    return out


def write(path: Path, peak: float, samples: Samples) -> None:
    """Writes WAV or Ogg Vorbis, by the path's suffix."""
    data = np.round(samples * (32767 * peak / np.abs(samples).max())).astype("<i2").tobytes()
    if path.suffix == ".ogg":
        raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
        command = ["oggenc", "--quiet", "--quality=5", "--serial=1", *raw, "-o", str(path), "-"]
        subprocess.run(command, input=data, check=True)
        return
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(data)
