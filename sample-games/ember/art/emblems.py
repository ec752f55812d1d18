"""The logo, the icon, and the white shapes that particles and lights are made of."""

from math import hypot

from . import backdrops, hero
from .fire import flame
from .picture import Picture, dither, grids

# Drawn at a third of their size, then enlarged and rounded.
E, M, B, R = grids("""
    WWWWWWWWW WWWW.....WWWW WWWWWWWW.. WWWWWWWW...
    .WWWWWWWW .WWWW...WWWW. .WWWWWWWW. .WWWWWWWW..
    .WWW....W .WWWWW.WWWWW. .WWW..WWW. .WWW..WWW..
    .WWW..... .WWWWWWWWWWW. .WWW..WWW. .WWW..WWW..
    .WWWWWW.. .WW.WWWWWWWW. .WWWWWWW.. .WWW..WWW..
    .WWWWWW.. .WW..WWW.WWW. .WWWWWWWW. .WWWWWWW...
    .WWW..... .WW...W..WWW. .WWW...WWW .WWWWWW....
    .WWW....W .WW......WWW. .WWW...WWW .WWW.WWW...
    .WWWWWWWW .WW......WWW. .WWWWWWWWW .WWW..WWW..
    WWWWWWWWW WWWW....WWWWW WWWWWWWWW. WWWWW..WWWW
""")


def enlarged(letter: Picture) -> Picture:
    """Three times the size, with its steps smoothed."""
    out = Picture(letter.width * 3, letter.height * 3)
    near = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if abs(dx * dy) < 4]
    for x, y in out.points():
        if sum(letter.has((x + dx) // 3, (y + dy) // 3) for dx, dy in near) > len(near) / 2:
            out.dot(x, y, "W")
    return out


def logo() -> Picture:
    word, left = Picture(172, 52), 3
    for letter in (E, M, B, E, R):
        word.put(enlarged(letter), left, 16)
        left += letter.width * 3 + 2
    out = Picture(172, 52)
    inked = [it for it in word.points() if word.has(*it)]
    for x, y in inked:
        out.box(x, y, 1, 4, "r")
    for x, y in inked:
        colour = "YYyyOOo"[max(0, min(6, round((y - 17) / 5 + (dither(x, y) - 0.5) * 0.7)))]
        if not word.has(x, y - 1) or (not word.has(x - 1, y) and y < 30):
            colour = "W" if y < 34 else "Y"
        elif not word.has(x + 1, y) or not word.has(x, y + 1):
            colour = "O" if y < 30 else "o"
        out.dot(x, y, colour)
    # The M holds the flame in its notch.
    fire = Picture(172, 52).put(flame(14, 20, 0.1), 44, 2).outlined("r")
    return fire.put(out.outlined("1")).outlined()


def icon() -> Picture:
    out = backdrops.gradient("3 4 5 6 7", 26).cut(0, 0, 32, 32)
    out.oval(16, 17, 13, 13, "7")
    out.oval(16, 17, 11, 11, "YW")
    for y, colour in enumerate("LGgdbb", 26):
        out.box(0, y, 32, 1, colour)
    for layer in hero.clips()[0].frames[0]:
        out.put(layer, 6, 7)
    for x, y in out.points():
        if min(x, 31 - x) + min(y, 31 - y) < 2:
            out.dot(x, y, ".")
    return out.scaled(64, 64)


def dot() -> Picture:
    out = Picture(4, 4)
    out.pen.ellipse((0, 0, 3, 3), "white")
    return out


def glow() -> Picture:
    out = Picture(48, 48)
    for x, y in out.points():
        strength = max(0, 1 - (hypot(x - 23.5, y - 23.5) / 24) ** 2) ** 3
        out.pen.point((x, y), (255, 255, 255, round(255 * strength)))
    return out
