"""The pictures behind the levels. All but the skies repeat sideways."""

from dataclasses import dataclass
from math import sin, tau
from random import Random

from .decor import crystals
from .palette import ink
from .picture import Picture, dither

WIDTH, HEIGHT = 384, 200
WRAPS = (-WIDTH, 0, WIDTH)


@dataclass
class Backdrop:
    name: str
    parallax: float
    picture: Picture


def wave(x: float, seed: int, *heights: float) -> float:
    """A rolling line that repeats, with a height for each finer octave."""
    turns = (2, 5, 11, 23, 47)
    return sum(
        h * sin(x / WIDTH * tau * turns[i] + seed * (i + 1.7)) for i, h in enumerate(heights)
    )


def gradient(bands: str, bottom: int) -> Picture:
    out, colours = Picture(320, 180), bands.split()
    for x, y in out.points():
        band = y / bottom * (len(colours) - 1) + (dither(x, y) - 0.5) * 0.45
        out.dot(x, y, colours[max(0, min(round(band), len(colours) - 1))])
    return out


def stars(out: Picture, count: int, bottom: int, dim: str) -> None:
    random = Random(count)
    for i in range(count):
        x, y = random.randrange(320), int(random.random() ** 1.5 * bottom)
        if i % 14 == 0:
            out.box(x - 1, y, 3, 1, dim)
            out.box(x, y - 1, 1, 3, dim)
        out.dot(x, y, "W" if i % 7 == 0 else dim)


def streaks(clouds: list[tuple[int, int, int, str]]) -> Picture:
    """Long clouds, lit from below. Each has three colours, from its rim to its top."""
    out, random = Picture(WIDTH, HEIGHT), Random(4)
    for x, y, half, colours in clouds:
        puffs = [(0.0, 0.0, half * 1.0, 2.2), (half * 0.5, 4.0, half * 0.55, 1.6)]
        for step in range(-3, 3):
            size = (4.6 - abs(step)) * random.uniform(0.9, 1.5) * half / 45
            puffs.append((step * half / 4.6, 1.5 - size * 0.8, size * 1.5 + 3, size))
        for level, colour in enumerate(colours.split()):
            for wrap in WRAPS:
                for dx, dy, rx, ry in puffs[2 * (level == 2) :]:
                    middle = (x + dx + wrap - level, y + dy - level * 1.1)
                    out.oval(*middle, rx - level, ry - level * 0.4, colour)
    return out


def mist(out: Picture, top: int, depth: int, body: str, haze: str) -> Picture:
    """Fades the foot of a layer from `body` to `haze`, in bands."""
    for x, y in out.points():
        band = min(int((y - top) / depth * 3 + dither(x, y) * 0.5), 3)
        if band > 0 and out.has(x, y):
            out.dot(x, y, body * (3 - band) * len(haze) + haze * band * len(body))
    return out


def mountains(peaks: list[tuple[int, int]], shade: str, lit: str) -> Picture:
    out = Picture(WIDTH, HEIGHT)
    for px, top in peaks:
        for y in range(top, HEIGHT):
            down = y - top
            rough = min(down / 10, 1)
            left = round(-down * 1.35 + wave(y * 3, px, 0, 2, 1.2) * rough)
            right = round(down * 1.35 + wave(y * 3, px + 1, 0, 2, 1.2) * rough)
            ridge = round(down * 0.25 + (abs((down + px) % 14 - 7) - 3) * 1.3 * rough)
            for wrap in WRAPS:
                out.box(px + wrap + left, y, right - left + 1, 1, shade)
                out.box(px + wrap + ridge, y, right - ridge + 1, 1, lit)
    return out


def woods(seed: int, level: int, tallest: int, count: int, body: str, rim: str) -> Picture:
    out, random = Picture(WIDTH, HEIGHT), Random(seed)
    for x in range(WIDTH):
        out.box(x, round(level + wave(x, seed, 7, 3)), 1, HEIGHT, body)
    for _ in range(count):
        x, tall = random.randrange(WIDTH), random.randint(tallest // 2, tallest)
        if wave(x, seed + 3, 1, 1) < -0.4:
            continue
        top = round(level + wave(x, seed, 7, 3)) - tall + 2
        for y in range(tall + 3):
            half = int(y * 0.2 + y % 4 * min(y / 16, 0.7))
            for wrap in WRAPS:
                out.box(x + wrap - half, top + y, 2 * half + 1, 1, body)
    for x, y in [it for it in out.points() if out.has(*it)]:
        if not out.has((x + 1) % WIDTH, y - 1):
            out.dot(x, y, rim)
    return out


def meadow() -> list[Backdrop]:
    sky = gradient("2 23 3 34 4 45 5 56 6 67 7 7Y", 112)
    stars(sky, 30, 36, "45")
    for radius, colour in ((33, "67"), (27, "7"), (22, "7Y"), (18, "YW"), (16, "W")):
        sky.oval(268, 88, radius, radius, colour)
    clouds = [(60, 36, 52, "6 5 45"), (205, 22, 36, "5 45 4"), (310, 50, 56, "7 6 56")]
    clouds += [(160, 60, 34, "Y7 7 6"), (5, 68, 26, "Y7 7 67")]
    peaks = [(40, 68), (118, 80), (335, 72), (180, 94), (275, 100), (78, 92)]
    return [
        Backdrop("sky", 0, sky),
        Backdrop("clouds", 0.04, streaks(clouds)),
        Backdrop("mountains", 0.1, mist(mountains(peaks, "4455", "556"), 100, 24, "5", "56")),
        Backdrop("hills", 0.22, mist(woods(1, 122, 15, 130, "445", "5"), 126, 22, "445", "455")),
        Backdrop("woods", 0.42, mist(woods(5, 148, 40, 70, "334", "4"), 150, 30, "334", "23")),
    ]


def cavern(seed: int, roof: int, pillars: int, body: str, rim: str, gems: str) -> Picture:
    out, random = Picture(WIDTH, HEIGHT), Random(seed)
    teeth = [(random.randrange(WIDTH), random.randint(8, 36)) for _ in range(44)]
    for x in range(WIDTH):
        bites = [length - abs((x - at + 192) % WIDTH - 192) * 4.5 for at, length in teeth]
        out.box(x, 0, 1, round(roof + wave(x, seed, 7, 4, 2) + max(0, *bites[:28])), body)
        floor = HEIGHT - roof - 18 + wave(x, seed + 1, 6, 4, 1) - max(0, *bites[28:])
        out.box(x, round(floor), 1, HEIGHT, body)
    for i in range(pillars):
        at, waist = i * WIDTH // pillars + random.randint(30, 70), random.randint(75, 105)
        for y in range(HEIGHT):
            half = round(4 + ((y - waist) / 17) ** 2 + wave(y, i, 0, 1.5, 1))
            for wrap in WRAPS:
                out.box(at + wrap - half + round(wave(y, i, 2)), y, 2 * half, 1, body)
    for x, y in [it for it in out.points() if out.has(*it)]:
        if not out.has((x + 1 + y // 5 % 2) % WIDTH, y):
            out.dot(x, y, rim)
    behind = Picture(WIDTH, HEIGHT)
    for x in range(10, WIDTH - 40, 47) if gems else ():
        gem = crystals(1 + x % 2, gems.split())[0]
        top = next((y for y in range(110, HEIGHT) if out.has(x + gem.width // 2, y)), 110)
        behind.put(gem, x, top - gem.height + 5)
    return behind.put(out)


def shafts() -> Picture:
    """Slanting light that fades on its way down."""
    out = Picture(WIDTH, HEIGHT)
    for x, y in out.points():
        for at, half in ((120, 13), (150, 4), (290, 8), (345, 16)):
            across = abs(x + y // 2 - at) / (half + y / 24)
            steps = int((1 - y / 175) * (5 if across < 0.6 else 2.5) + dither(x, y) * 0.5)
            if across < 1 and steps > 0:
                out.pen.point((x, y), (*ink("C")[:3], 16 * steps))
    return out


def cave() -> list[Backdrop]:
    depths = gradient("u uU U Uv Uvv v vvV vvV v Uv U", 180)
    stars(depths, 50, 170, "vV")
    return [
        Backdrop("depths", 0, depths),
        Backdrop("far", 0.12, cavern(2, 40, 4, "UUv", "Uvv", "")),
        Backdrop("light", 0.18, shafts()),
        Backdrop("middle", 0.25, cavern(7, 26, 3, "uUU", "UUv", "U v vV VC")),
        Backdrop("near", 0.45, cavern(12, 8, 2, "uuU", "U", "u 3U 34v 5m")),
    ]


def cloud_bank(seed: int, level: int, size: int, colours: list[str]) -> Picture:
    """Rows of billows. `colours` runs from their moonlit rims to their shade."""
    out, random = Picture(WIDTH, HEIGHT), Random(seed)
    for row in range(2):
        puffs = []
        for step in range(0, WIDTH, size):
            x = float(step)
            y = level + row * size * 1.2 + wave(x, seed + row * 2, 6, 5)
            radius = size * random.uniform(0.5, 1.1)
            puffs += [(x, y, radius), (x + radius, y - radius * 0.3, radius * 0.5)]
        for depth, colour in enumerate(colours[row:]):
            for x, y, radius in puffs:
                for wrap in WRAPS:
                    left, drop = x + wrap - depth * size / 9, depth**1.7 * size / 9
                    out.oval(left, y + drop, radius * 1.1, radius * 0.85, colour)
                    if colour == colours[-1]:
                        out.box(round(left - size), round(y + drop), 2 * size, HEIGHT, colour)
    return out


def towers(body: str, rim: str) -> Picture:
    out = Picture(WIDTH, HEIGHT)
    out.box(40, 112, 84, 60, body)
    out.box(40, 112, 84, 1, rim)
    for x in range(54, 120, 14):
        out.oval(x, 122, 4, 5, ".")
        out.box(x - 4, 122, 8, 50, ".")
    spires = [(30, 78, 16), (120, 96, 12), (206, 104, 10), (300, 70, 18), (321, 94, 12)]
    for i, (x, top, width) in enumerate(spires):
        out.box(x, top, width, 100, body)
        out.box(x + width - 2, top, 2, 100, rim)
        out.box(x - 2, top, width + 4, 4, body)
        out.box(x - 2, top, width + 4, 1, rim)
        if i % 3 == 0:
            middle = x + width // 2
            out.shape([(x - 1, top), (middle, top - 22), (x + width, top)], body)
            out.shape([(x + width - 3, top), (middle, top - 22), (x + width, top)], rim)
        else:
            for step in range(0, width + 4, 5):
                out.box(x - 2 + step, top - 3, 3, 3, body)
        for y in range(top + 9, 135, 15):
            out.box(x + width // 2 - 2, y, 2, 4, "7" if (y + i) % 4 == 0 else "u")
    return out


def ruins() -> list[Backdrop]:
    sky = gradient("q qqu qu u uU2 Us sU3 S3 S4 Sm4", 130)
    stars(sky, 150, 115, "Sm")
    for radius, colour in ((33, "uus"), (26, "us"), (21, "sSU"), (18, "M")):
        sky.oval(236, 50, radius, radius, colour)
    sky.oval(238, 49, 16, 16.5, "MWW")
    for x, y, radius in ((231, 44, 4), (243, 56, 3), (233, 58, 2), (244, 41, 2), (237, 50, 1)):
        sky.oval(x, y, radius, radius, "MMW")
    wisps = [(70, 40, 44, "sS s us"), (290, 76, 50, "m S sS"), (160, 84, 30, "Sm S sS")]
    return [
        Backdrop("sky", 0, sky),
        Backdrop("wisps", 0.04, streaks(wisps)),
        Backdrop("far-clouds", 0.08, cloud_bank(1, 132, 8, ["mM4", "m4", "Sm4"])),
        Backdrop("towers", 0.16, towers("us", "SSU")),
        Backdrop("clouds", 0.26, cloud_bank(4, 154, 12, ["Mm", "mmM4", "mm4"])),
        Backdrop("near-clouds", 0.45, cloud_bank(9, 180, 16, ["MMW", "MMm", "Mm4m", "mm4m"])),
    ]
