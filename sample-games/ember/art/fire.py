"""A flame that flickers in a loop."""

from math import sin, tau

from .picture import Picture


def flame(width: int, height: int, phase: float, colours: str = "oOyYW") -> Picture:
    """`phase` runs from 0 to 1, and `colours` from the edge to the heart."""
    out = Picture(width, height)
    turn = phase * tau
    for x, y in out.points():
        up = 1 - (y + 0.5) / height
        across = (x + 0.5) / width * 2 - 1 + 0.3 * up * sin(up * 7 - turn)
        girth = (1 - ((0.27 - up) / 0.3) ** 2) ** 0.5 if up < 0.27 else (1 - up) / 0.73
        tongues = 0.3 * up * sin(across * 9 + up * 4 - turn) if width > 10 else 0
        heat = girth * 0.95 - abs(across) + tongues
        if heat > 0:
            out.dot(
                x, y, colours[min(int(heat * (1.15 - up * 0.6) * len(colours)), len(colours) - 1)]
            )
    return out
