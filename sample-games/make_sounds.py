#!/usr/bin/env python3
"""Synthesises the sample games' sounds. Needs numpy and soundfile."""

from pathlib import Path

import numpy as np
import soundfile

RATE = 22050
# The strength of each harmonic.
BELL = [1, 0.25, 0.1, 0.04]
FLUTE = [1, 0.08, 0.12]
REED = [1, 0, 0.3, 0, 0.15, 0, 0.06]
BASS = [1, 0.5, 0.2, 0.08]


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def envelope(t, decay):
    """Starts and ends at zero, so that nothing clicks."""
    return np.exp(-decay * t) * np.minimum(t / 0.004, 1) * np.minimum((t[-1] - t) / 0.03, 1)


def tone(note, seconds, harmonics, decay, slide=0):
    """A MIDI note that slides by `slide` semitones over its length."""
    t = times(seconds)
    hertz = 440 * 2 ** ((note - 69 + slide * t / seconds) / 12)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return sum(a * np.sin(n * phase) for n, a in enumerate(harmonics, 1)) * envelope(t, decay)


def noise(seconds, width, decay):
    """Noise, the duller the greater `width` is."""
    t = times(seconds)
    white = np.random.default_rng(1).uniform(-1, 1, len(t))
    window = np.hanning(width + 2)
    return np.convolve(white, window / np.linalg.norm(window), "same") * envelope(t, decay)


def mix(parts, seconds=None):
    """Adds up (start, samples). What rings past `seconds` wraps round, so a loop has no seam."""
    parts = [(round(start * RATE), samples) for start, samples in parts]
    length = round(seconds * RATE) if seconds else max(at + len(it) for at, it in parts)
    out = np.zeros(length)
    for at, samples in parts:
        np.add.at(out, (at + np.arange(len(samples))) % length, samples)
    return out


def jingle(notes, step, ring, harmonics=BELL):
    return mix((i * step, tone(note, ring, harmonics, 4 / ring)) for i, note in enumerate(notes))


def lane_music():
    eighth, parts = 0.24, []
    chords = [(45, 3), (41, 4), (48, 4), (43, 4)]  # Am, F, C and G: the root and its third
    for bar, (root, third) in enumerate(chords * 2):
        arpeggio = [0, 7, 12, 7, 12 + third, 12, 7, third]
        for step in range(8):
            at = (bar * 8 + step) * eighth
            pluck = tone(root + 12 * (1 + bar // 4) + arpeggio[step], 0.5, BELL, 7)
            parts += [(at, 0.3 * pluck), (at + 1.5 * eighth, 0.1 * pluck)]
            parts.append((at, 0.4 * tone(root, eighth, BASS, 7)))
            drum = 0.08 * noise(0.06, 1, 60) if step % 2 else 0.5 * tone(48, 0.15, [1], 18, -20)
            parts.append((at, drum))
    return mix(parts, 64 * eighth)


def coins_music():
    eighth, parts = 0.28, []
    bars = [  # the bass, and the tune in eighths, with 0 for a rest
        (48, [72, 0, 76, 79, 76, 0, 74, 72]),
        (45, [69, 0, 72, 76, 72, 0, 0, 0]),
        (41, [69, 0, 72, 77, 76, 0, 72, 69]),
        (43, [71, 0, 74, 0, 67, 0, 0, 0]),
        (48, [72, 0, 76, 79, 84, 0, 79, 76]),
        (41, [81, 0, 77, 72, 77, 0, 0, 0]),
        (43, [79, 77, 76, 74, 71, 0, 74, 0]),
        (48, [72, 0, 0, 0, 0, 0, 67, 71]),
    ]
    for bar, (root, tune) in enumerate(bars):
        for step, note in enumerate(tune):
            at = (bar * 8 + step) * eighth
            if note:
                parts.append((at, 0.4 * tone(note, 0.7, FLUTE, 5)))
            if step % 2 == 0:
                parts.append((at, 0.35 * tone(root + [0, 7, 12, 7][step // 2], 0.5, BASS, 5)))
    return mix(parts, 64 * eighth)


def write(game, name, peak, samples):
    path = Path(__file__).parent / game / "assets" / "sounds" / name
    path.parent.mkdir(exist_ok=True)
    soundfile.write(path, samples * (peak / np.abs(samples).max()), RATE)


crash = mix([(0, 0.6 * noise(0.8, 24, 6)), (0, tone(50, 0.6, BASS, 5, -24))])
write("lane-runner", "music.ogg", 0.3, lane_music())
write("lane-runner", "gem.wav", 0.35, jingle([74, 81], 0.05, 0.25))
write("lane-runner", "crash.ogg", 0.6, crash)
write("coins", "music.ogg", 0.25, coins_music())
write("coins", "coin.wav", 0.35, jingle([84, 91], 0.06, 0.22))
write("coins", "hurt.wav", 0.4, tone(62, 0.22, REED, 8, -14))
write("coins", "level.ogg", 0.4, jingle([72, 76, 79, 84], 0.08, 0.4))
write("coins", "won.ogg", 0.45, jingle([72, 76, 79, 84, 79, 84, 88], 0.12, 0.8))
write("coins", "lost.ogg", 0.4, jingle([67, 63, 60, 55], 0.22, 0.6, REED))
write("duel", "gong.ogg", 0.4, mix([(0, tone(50, 1.0, BELL, 4)), (0, tone(56.5, 1.0, BELL, 6))]))
write("duel", "dash.wav", 0.25, noise(0.18, 5, 14))
write("duel", "clash.wav", 0.6, mix([(0, 0.4 * noise(0.08, 12, 40)), (0, tone(52, 0.16, BASS, 18, -12))]))
write("duel", "fall.ogg", 0.4, tone(79, 0.7, FLUTE, 2, -26))
write("duel", "won.ogg", 0.45, jingle([67, 72, 76, 79, 84], 0.1, 0.7))
write("forage", "pick.wav", 0.35, tone(72, 0.14, FLUTE, 14, 9))
