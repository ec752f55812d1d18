"""The two tunes. A bar is a chord and eight quavers, where `-` holds a note and `.` rests."""

import re

from .synth import BASS, BELL, REED, SQUARE, THIN, TRIANGLE, Samples, mix, noise, tone

# The root and its third.
CHORDS = {"D": (50, 4), "Em": (40, 3), "F#m": (42, 3), "G": (43, 4), "A": (45, 4), "Bm": (47, 3)}
NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]

THEME = """
    D    F#5 -   A5  -   D6  -   C#6 A5
    Bm   B5  -   -   A5  F#5 -   -   .
    G    G5  -   B5  -   D6  -   B5  G5
    A    A5  -   -   F#5 E5  -   -   .
    Bm   F#5 -   A5  -   D6  -   E6  F#6
    G    E6  -   D6  -   B5  -   A5  B5
    A    A5  -   F#5 D5  E5  -   -   D5
    D    D5  -   -   -   -   .   D5  E5
"""
JOURNEY = """
    D    D5  -   F#5 A5  -   A5  B5  A5
    A    E5  -   -   C#5 E5  -   .   .
    Bm   D5  -   F#5 B5  -   B5  C#6 D6
    G    B5  -   -   G5  B5  -   .   .
    D    A5  -   D6  A5  -   F#5 G5  A5
    G    B5  -   G5  D5  -   E5  F#5 G5
    Em   G5  -   F#5 E5  -   D5  E5  F#5
    A    E5  -   -   -   .   A4  C#5 E5
    G    B5  -   -   D6  -   -   B5  -
    A    C#6 -   -   E6  -   -   C#6 -
    F#m  A5  -   C#6 A5  -   F#5 A5  C#6
    Bm   D6  -   C#6 B5  -   -   F#5 -
    G    G5  -   B5  D6  -   B5  G5  B5
    A    A5  -   G5  F#5 -   E5  -   C#5
    D    D5  -   F#5 A5  D6  -   -   .
    A    .   A5  G5  F#5 E5  -   A4  C#5
"""


def read(score: str) -> tuple[list[tuple[int, int]], list[tuple[int, int, int]]]:
    """The chord of each bar, and each note's start, MIDI number and length."""
    bars = [line.split() for line in score.strip().splitlines()]
    notes: list[tuple[int, int, int]] = []
    for step, word in enumerate(word for bar in bars for word in bar[1:]):
        if word == "-":
            start, note, length = notes.pop()
            notes.append((start, note, length + 1))
        elif found := re.fullmatch(r"(\D+)(\d)", word):
            notes.append((step, NAMES.index(found[1]) + 12 * (int(found[2]) + 1), 1))
    return [CHORDS[bar[0]] for bar in bars], notes


def theme() -> Samples:
    quaver, parts = 0.33, []
    chords, notes = read(THEME)
    for start, note, length in notes:
        sung = tone(note - 12, length * quaver + 0.03, SQUARE, 1.2, vibrato=0.16)
        bell = tone(note, 0.8, BELL, 5)
        at = start * quaver
        parts += [(at, 0.36 * sung), (at, 0.14 * bell), (at + 1.5 * quaver, 0.06 * bell)]
    for bar, (root, third) in enumerate(chords):
        for step, interval in enumerate([0, 7, 12, 12 + third, 19, 12 + third, 12, 7]):
            at = (bar * 8 + step) * quaver
            parts.append((at, 0.16 * tone(root + interval, 0.6, TRIANGLE, 5)))
            if step % 4 == 0:
                parts.append((at, 0.25 * tone(root, 4 * quaver, BASS, 1.5)))
    return mix(parts, len(chords) * 8 * quaver)


def journey() -> Samples:
    quaver, parts = 0.192, []
    chords, notes = read(JOURNEY)
    for start, note, length in notes:
        sung = tone(note, length * quaver, REED, 2.5, vibrato=0.18)
        parts += [(start * quaver, 0.42 * sung), ((start + 1.5) * quaver, 0.08 * sung)]
    kick, snare, hat = tone(52, 0.12, [1], 20, -22), noise(0.12, 3, 28), noise(0.04, 1, 80)
    for bar, (root, third) in enumerate(chords):
        chord = [12, 12 + third, 19, 24]
        for step, interval in enumerate([0, 0, 12, 0, 7, 0, 12, 7]):
            at = (bar * 8 + step) * quaver
            parts.append((at, 0.26 * tone(root + interval, quaver * 0.9, BASS, 6)))
            fill = bar % 8 == 7 and step > 4
            drum = 0.17 * snare if step % 4 == 2 or fill else 0.07 * hat if step % 2 else 0.4 * kick
            parts.append((at, drum))
            for half in range(2):
                pluck = tone(root + chord[(step * 2 + half) % 4], quaver * 0.6, THIN, 12)
                parts.append((at + half * quaver / 2, (0.12 if bar < 8 else 0.18) * pluck))
    return mix(parts, len(chords) * 8 * quaver)
