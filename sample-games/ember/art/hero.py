"""Ember, put together from a head, a body, a scarf and a tail whose tip is the flame."""

from math import sin, tau

from .aseprite import Clip
from .picture import Picture, grids

LAYERS = ["tail", "scarf", "body"]

LOOKING, BLINKING, SWEPT, STARTLED, WINCING = grids("""
    .r......r.... .r......r.... ............. ..r......r... .............
    .rr....rr.... .rr....rr.... rr....rr..... .rr.....rr... .............
    .O6O...oOo... .O6O...oOo... rO6O..roOo... .O6O...oOo... rro.....orr..
    .O66OOOOOO... .O66OOOOOO... .O66OOOOOO... .O66OOOOOO... rO66OOOOOOr..
    .OOOyyyyyOO.. .OOOyyyyyOO.. .OOOyyyyyOO.. .OOOyKyyyKO.. .OOOKyyyyOK..
    .oOOOKOOOKO.. .oOOOOOOOOO.. .oOOOKOOOKO.. .oOOOKOOOKO.. .oOOOKKOKKO..
    WoOOOKOOOKO.. WoOOKKOOOKK.. WoOOOKOOOKO.. WoOOOOOWWWWWb WoOOKOOOOOK..
    .WWW6OWWWWWWb .WWW6OWWWWWWb .WWW6OWWWWWWb .WWW6WWWrWWc. .WWW6OWWWWWWb
    ..cWWWWWWWc.. ..cWWWWWWWc.. ..cWWWWWWWc.. ..cWWWWWWc... ..cWWWWrrWc..
""")
STAND, LEAP, DROP = grids("""
    ..oOOWWo.. ..oOOWWOOb bOoOOWWOOb
    ..oBOWWo.. .BoOOWWo.. ..oOOWWo..
    ..oOOOoo.. ..oOOoOB.. ..OOOooO..
    ..BB..BB.. .oO....... .BB....BB.
    .......... .B........ ..........
""")
STRIDES = grids("""
    ..oOOWWOB. ..oOOWWo.. ..oOOWWo.. .BoOOWWo.. ..oOOWWo.. ..oOOWWo..
    ..oOOWWo.. ..oOOBWo.. ..oBOWWo.. ..oOOWWo.. ..oBOWWo.. ..oOOBWo..
    BOOOOoooB. .BOOOooo.. ...oOOo... BoooOOOOB. .BooOOOo.. ...oOOo...
    ........B. ......BB.. ...BB..... ........B. ......BB.. ...BB.....
""")
(COLLAR,) = grids("""
    tTTTTTTt
    .tT.....
""")
RAISED = grids("""
    .R...... ..R..... ........ R.......
    .Oy..... .Oy..... R..O.... Oy......
    .yYO.... .yYO.... OyOy.... OYyO....
    OYYy.... OYYy.... OYYy.... yYYy....
    yYWYO... yWWYO... yYWYO... yWYYO...
    yWWWy... yWWWy... yWWWy... yWWWy...
    OWOWO... OWOWO... OWOWO... OWOWO...
    oOOOOO.. oOOOOO.. oOOOOO.. oOOOOO..
    .oOOOOOo .oOOOOOo .oOOOOOo .oOOOOOo
    ..ooooo. ..ooooo. ..ooooo. ..ooooo.
""")
STREAMING = grids("""
    y.yyO.... ..yyO.... ...yO....
    .yYWWOOO. yyYWWOOOo ..yYWOOOo
    .yYWOOOOo .yYWOOOOo .yYWOOOOo
    ..yyWooo. ..yyWoo.. yyYYWooo.
    ......... ......... ..yy.....
""")


def scarf(y: int, length: int, droop: float, phase: float) -> Picture:
    out = Picture(24, 24)
    for step in range(length):
        wave = sin(step * 0.9 - phase * tau) * min(step / 4, 1)
        row = round(y + step * droop + wave)
        out.dot(9 - step, row, "T")
        out.dot(9 - step, row + 1, "t")
    return out.outlined()


def pose(head: Picture, body: Picture, x: int, nod: int, hop: int = 0) -> Picture:
    out = Picture(24, 24).put(body, 7, 14 - hop).put(COLLAR, 8, 13 + nod - hop)
    return out.put(head, 6 + x, 4 + nod - hop).outlined()


def tail(picture: Picture, y: int) -> Picture:
    return Picture(24, 24).put(picture, 1, y).outlined()


def clips() -> list[Clip]:
    none = Picture(24, 24)
    idle = [
        [tail(RAISED[i % 4], 7), none, pose(BLINKING if i == 13 else LOOKING, STAND, 0, i // 4 % 2)]
        for i in range(16)
    ]
    run = [
        [
            tail(STREAMING[i % 3], 13 - (i % 3 == 1)),
            scarf(12 - hop, 8, -0.45, i / 6),
            pose(SWEPT if hop else LOOKING, STRIDES[i], 1, 0, hop),
        ]
        for i, hop in enumerate([1, 0, 0, 1, 0, 0])
    ]
    jump = [
        [tail(STREAMING[i + 1], 15), scarf(11, 7, 0.1, i / 2), pose(SWEPT, LEAP, 1, 0, 1)]
        for i in range(2)
    ]
    fall = [
        [tail(RAISED[i * 2], 7), scarf(10, 6, -1.3, i / 2), pose(STARTLED, DROP, 0, 0)]
        for i in range(2)
    ]
    hurt = [[tail(RAISED[i], 8), none, pose(WINCING, DROP, -i, 0)] for i in range(2)]
    return [
        Clip("idle", 120, idle),
        Clip("run", 70, run),
        Clip("jump", 90, jump),
        Clip("fall", 90, fall),
        Clip("hurt", 80, hurt),
    ]
