"""The sound effects, made with the synthesiser of the sample `ember`."""

import numpy as np
from ember.art.effects import fanfare, jingle
from ember.art.synth import BASS, BELL, TRIANGLE, Samples, mix, noise, times, tone

# Partials that are not in tune with each other, as a plank's are: (MIDI note, loudness).
PLANK = [(52, 1), (61.5, 0.7), (68.3, 0.5), (75.1, 0.3)]


def whoosh() -> Samples:
    swell: Samples = np.sin(np.pi * times(0.24) / 0.24) ** 3
    return noise(0.24, 26, 0) * swell + 0.4 * noise(0.24, 8, 0) * swell**3


def knock(pitch: float) -> Samples:
    ring = [(0, gain * tone(note + pitch, 0.2, [1], 28, -1)) for note, gain in PLANK]
    return mix([*ring, (0, 0.5 * noise(0.06, 12, 70))])


def hum() -> Samples:
    """Whole numbers of cycles, so that it loops without a click."""
    turn = 2 * np.pi * times(1)
    chord: Samples = np.sin(587 * turn) + 0.6 * np.sin(589 * turn) + 0.5 * np.sin(880 * turn)
    return chord


def effects() -> dict[str, tuple[float, Samples]]:
    """Each effect's peak and samples."""
    return {
        "jump": (0.25, tone(57, 0.16, TRIANGLE, 12, 12)),
        "land": (0.3, mix([(0, 0.5 * noise(0.1, 30, 40)), (0, tone(43, 0.1, BASS, 30, -8))])),
        "swing": (0.4, whoosh()),
        "hit": (0.7, mix([(0, knock(4)), (0.03, knock(-5)), (0, 0.5 * noise(0.16, 4, 26))])),
        "knock": (0.5, knock(-3)),
        "hum": (0.08, hum()),
        "gem": (0.4, jingle([81, 86, 90, 93], 0.06, 0.4, BELL)),
        "win": (0.5, fanfare()),
    }
