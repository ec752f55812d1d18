#!/usr/bin/env python3
"""Draws the valley's font with a round pen. Needs fonttools and shapely."""

from math import ceil, cos, radians, sin
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from shapely import LineString, Point, get_parts, union_all
from shapely.geometry.polygon import orient

# Lengths are in hundredths of an em.
PEN = 4.5
DOT = 6
MARGIN = 5.5
SPACE = 28
UNITS = 10
ASCENT, DESCENT = 920, 240

# The paths of the pen's centre. Capitals reach y = 63, small letters 45 and tails -19.
# `;` lifts the pen. `x,y` is a point, and a point alone is a dot.
# `x,y,rx,ry,from,to` is an arc of an ellipse, in degrees anticlockwise.
BOWL = "20,22.5,20,23,0,360"
ARCH = "0,45 0,0; 18,27,18,18.5,180,0 36,0"
RING = "29,31.5,29,32,0,360"
LOBE = "0,0 0,63 21,45,18,18,90,-90 0,27"
ESS = "20,47.5,19,16,30,255 20,16,20,16.5,80,-155"
STROKES = {
    "!": "0,63 0,20; 0,1",
    '"': "0,66 0,48; 16,66 16,48",
    "#": "9,0 19,63; 29,0 39,63; 0,20 45,20; 3,43 48,43",
    "$": ESS + "; 20,73 20,64; 20,0 20,-10",
    "%": "11,50,11,13,0,360; 49,13,11,13,0,360; 10,0 50,63",
    "&": "50,0 11,42 21,51,12,12,215,-45 18,15,18,15.5,125,305 48,29",
    "'": "0,66 0,48",
    "(": "36,27,36,52,127,233",
    ")": "0,27,36,52,53,-53",
    "*": "15,66 15,34; 1,58 29,42; 1,42 29,58",
    "+": "0,27 40,27; 20,7 20,47",
    ",": "5,1; 6,0 0,-13",
    "-": "0,25 22,25",
    ".": "0,1",
    "/": "0,-6 28,68",
    "0": "19,42,19,21.5,0,180 19,21,19,21.5,180,360 38,42",
    "1": "3,50 20,63 20,0; 2,0 38,0",
    "2": "19,46,18,17.5,160,-40 0,0 38,0",
    "3": "18,48.5,17,15,150,-90 15,33.5; 18,16.5,20,17,90,-155",
    "4": "29,0 29,63 0,17 38,17",
    "5": "34,63 6,63 18,19.5,20,20,130,-145",
    "6": "19,19,19,19.5,0,360; 29,22,29,41,88,180 0,19",
    "7": "0,63 38,63 12,0",
    "8": "19,49,16.5,14.5,0,360; 19,17,19,17.5,0,360",
    "9": "19,44,19,19.5,0,360; 9,41,29,41,-92,0 38,44",
    ":": "0,1; 0,40",
    ";": "5,1; 6,0 0,-13; 5,40",
    "<": "38,47 0,27 38,7",
    "=": "0,38 40,38; 0,16 40,16",
    ">": "0,47 38,27 0,7",
    "?": "16,49,16,14.5,160,-55 16,29 16,20; 16,1",
    "@": "35,26,13,16,0,360; 48,42 59,22,11,12,180,360 35,26,35,37,0,295",
    "A": "0,0 25,63 50,0; 8,19 42,19",
    "B": "0,0 0,63 21,48.5,15,14.5,90,-90 0,34; 0,34 23,17,17,17,90,-90 0,0",
    "C": "29,31.5,29,32,45,315",
    "D": "0,0 0,63 18,31.5,29,31.5,90,-90 0,0",
    "E": "36,63 0,63 0,0 36,0; 0,33 32,33",
    "F": "36,63 0,63 0,0; 0,32 31,32",
    "G": "29,31.5,29,32,48,320 53,12 53,30 32,30",
    "H": "0,0 0,63; 44,0 44,63; 0,33 44,33",
    "I": "0,0 0,63",
    "J": "28,63 14,15,14,15.5,0,-165",
    "K": "0,0 0,63; 39,63 0,22; 14,36 41,0",
    "L": "0,63 0,0 34,0",
    "M": "0,0 0,63 29,12 58,63 58,0",
    "N": "0,0 0,63 45,0 45,63",
    "O": RING,
    "P": LOBE,
    "Q": RING + "; 36,16 57,-7",
    "R": LOBE + "; 20,27 40,0",
    "S": ESS,
    "T": "0,63 46,63; 23,63 23,0",
    "U": "0,63 22,22,22,22.5,180,360 44,63",
    "V": "0,63 24,0 48,63",
    "W": "0,63 18,0 37,60 56,0 74,63",
    "X": "0,0 44,63; 0,63 44,0",
    "Y": "0,63 23,27 46,63; 23,27 23,0",
    "Z": "1,63 42,63 0,0 43,0",
    "[": "15,68 0,68 0,-14 15,-14",
    "\\": "0,68 28,-6",
    "]": "0,68 15,68 15,-14 0,-14",
    "^": "0,38 17,63 34,38",
    "_": "0,-14 42,-14",
    "`": "0,69 11,58",
    "a": "18,31,16,14.5,150,0 34,0; 34,26 15,12.5,15,13,90,290 34,11",
    "b": BOWL + "; 0,68 0,0",
    "c": "21,22.5,21,23,48,312",
    "d": BOWL + "; 40,68 40,0",
    "e": "0,24 20,22.5,20,23,4,318",
    "f": "22,55,13,13,75,180 9,0; 0,44 24,44",
    "g": BOWL + "; 40,45 21,-3,19,17,0,-145",
    "h": ARCH + "; 0,68 0,0",
    "i": "0,45 0,0; 0,64",
    "j": "10,45 0,-9,10,10,0,-95; 10,64",
    "k": "0,68 0,0; 31,45 0,15; 12,26 33,0",
    "l": "0,68 9,9,9,9,180,275",
    "m": "0,45 0,0; 15,29,15,16.5,180,0 30,0; 45,29,15,16.5,180,0 60,0",
    "n": ARCH,
    "o": "21,22.5,21,23,0,360",
    "p": BOWL + "; 0,45 0,-19",
    "q": BOWL + "; 40,45 40,-19",
    "r": "0,45 0,0; 19,26,19,19.5,180,80",
    "s": "16,34,15,11.5,30,255 16,11,16,11.5,80,-155",
    "t": "8,59 20,11,12,11.5,180,290; 0,45 24,45",
    "u": "36,45 36,0; 0,45 18,18,18,18.5,180,360",
    "v": "0,45 19,0 38,45",
    "w": "0,45 15,0 30,43 45,0 60,45",
    "x": "0,0 35,45; 0,45 35,0",
    "y": "0,45 20,0; 38,45 4,-9,12,10,-20,-100",
    "z": "1,45 33,45 0,0 34,0",
    "{": "20,59,10,9,90,180 0,37,10,10,0,-90 0,17,10,10,90,0 20,-5,10,9,180,270",
    "|": "0,70 0,-18",
    "}": "0,59,10,9,90,0 20,37,10,10,180,270 20,17,10,10,90,180 0,-5,10,9,0,-90",
    "~": "10,24,10,8,170,30 28,32,10,8,210,350",
}
MISSING = "0,0 0,63 36,63 36,0 0,0"


def points(step):
    numbers = [float(number) for number in step.split(",")]
    if len(numbers) == 2:
        return [numbers]
    x, y, rx, ry, start, end = numbers
    pieces = ceil(abs(end - start) / 7.5)
    angles = (radians(start + (end - start) * k / pieces) for k in range(pieces + 1))
    return [[x + rx * cos(angle), y + ry * sin(angle)] for angle in angles]


def ink(stroke):
    path = [point for step in stroke.split() for point in points(step)]
    return Point(path[0]).buffer(DOT) if len(path) == 1 else LineString(path).buffer(PEN)


def glyph(strokes):
    """The outline, with its advance and left bearing."""
    shape = union_all([ink(stroke) for stroke in strokes.split(";")]).simplify(0.08)
    left, _, right, _ = shape.bounds
    pen = TTGlyphPen(None)
    for part in get_parts(shape):
        clockwise = orient(part, -1)
        for ring in [clockwise.exterior, *clockwise.interiors]:
            first, *rest = [
                (round((x - left + MARGIN) * UNITS), round((y + PEN) * UNITS))
                for x, y in ring.coords[:-1]
            ]
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    return pen.glyph(), (round((right - left + 2 * MARGIN) * UNITS), round(MARGIN * UNITS))


def main():
    names = {ord(character): f"uni{ord(character):04X}" for character in [" ", *STROKES]}
    glyphs = {".notdef": glyph(MISSING), names[32]: (TTGlyphPen(None).glyph(), (SPACE * UNITS, 0))}
    glyphs |= {names[ord(character)]: glyph(strokes) for character, strokes in STROKES.items()}

    font = FontBuilder(100 * UNITS)
    # A fixed date, 1970, so that the same strokes give the same bytes.
    font.updateHead(created=2082844800, modified=2082844800)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf({name: outline for name, (outline, _) in glyphs.items()})
    font.setupHorizontalMetrics({name: metrics for name, (_, metrics) in glyphs.items()})
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    font.setupNameTable({"familyName": "Valley Sans", "styleName": "Regular"})
    font.setupOS2(fsType=0, usWinAscent=ASCENT, usWinDescent=DESCENT)
    font.setupPost(keepGlyphNames=False)
    font.save(Path(__file__).parent / "assets/fonts/sans.ttf")


if __name__ == "__main__":
    main()
