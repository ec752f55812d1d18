"""The sound effects. Their notes are in the music's key, D major."""

from collections.abc import Sequence

from .synth import BASS, BELL, REED, SQUARE, THIN, TRIANGLE, Samples, mix, noise, tone


def jingle(notes: list[int], step: float, ring: float, voice: Sequence[float]) -> Samples:
    return mix((i * step, tone(note, ring, voice, 4 / ring)) for i, note in enumerate(notes))


def fanfare() -> Samples:
    parts = [
        (0.0, 0.3 * noise(0.7, 14, 5)),
        (0.0, jingle([69, 74, 78, 81, 78, 81], 0.09, 0.2, REED)),
    ]
    parts += [(0.56, 0.5 * tone(note, 0.95, REED, 2.8, vibrato=0.2)) for note in (78, 81, 86)]
    return mix([*parts, (0.56, 0.5 * tone(50, 0.95, BASS, 3))])


def effects() -> dict[str, tuple[float, Samples]]:
    """Each effect's peak and samples."""
    thud = mix([(0, 0.5 * noise(0.08, 22, 45)), (0, tone(48, 0.08, BASS, 35, -10))])
    pop = [(0, 0.5 * noise(0.07, 6, 45)), (0, tone(62, 0.09, SQUARE, 18, -17))]
    ouch = [(0, 0.25 * noise(0.15, 5, 20)), (0, tone(74, 0.1, THIN, 6, -5))]
    boing = [(0, tone(50, 0.07, TRIANGLE, 5, -5)), (0.04, tone(50, 0.32, REED, 6, 29, 2))]
    chime = [(0, 0.2 * noise(0.3, 16, 10)), (0.03, jingle([74, 81, 86, 90], 0.07, 0.45, BELL))]
    return {
        "jump": (0.25, tone(62, 0.14, REED, 12, 14)),
        "land": (0.22, thud),
        "spark": (0.3, jingle([86, 93], 0.055, 0.22, BELL)),
        "stomp": (0.42, mix([*pop, (0.06, 0.7 * tone(69, 0.11, SQUARE, 16, 12))])),
        "hurt": (0.42, mix([*ouch, (0.09, tone(67, 0.3, REED, 6, -19, 1))])),
        "spring": (0.38, mix(boing)),
        "lantern": (0.38, mix(chime)),
        "win": (0.5, fanfare()),
        "select": (0.25, jingle([81, 86], 0.04, 0.08, SQUARE)),
    }
