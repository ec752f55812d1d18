"""What grows, stands and hangs in the levels. Each thing is a list of its frames."""

from collections.abc import Sequence
from math import cos, sin, tau
from random import Random

from .fire import flame
from .picture import Picture, dither, grid, grids, standing

Frames = list[Picture]


def grass(seed: int, colours: str, tallest: int, bloom: str = "") -> Frames:
    frames = []
    for lean in (0, 1, 0, -1):
        out, random = Picture(16, 16), Random(seed)
        for i, x in enumerate(random.sample(range(3, 13), 6)):
            height, bend = random.randint(tallest // 2, tallest), (x - 8) / 4 + lean * 0.9
            for up in range(height):
                out.dot(x + bend * (up / height) ** 2, 15 - up, colours[up * 3 // height])
            if bloom and i > 3:
                out.put(grid(".x. xYx .x.".replace("x", bloom)), round(x + bend) - 1, 13 - height)
        frames.append(out)
    return frames


def foliage(out: Picture, clumps: list[tuple[int, int, int]], colours: list[str]) -> None:
    """Clumps of single leaves, lit from the upper right."""
    random = Random(len(clumps))
    leaves = [
        [grid(text.replace("x", colour)) for text in (".xx. xxxx .xxx ..x.", ".xx xxx xx. x..")]
        for colour in colours
    ]
    for x, y, radius in clumps:
        out.oval(x, y, radius - 1, radius * 0.65, colours[0])
        spots = []
        for _ in range(radius * radius):
            angle, reach = random.uniform(0, tau), random.random() ** 0.5
            dx, dy = cos(angle) * reach, sin(angle) * reach
            light = 1.75 + dx * 0.6 - dy * 1.5 + (24 - y) / 28 + random.uniform(-0.3, 0.3)
            spots.append((max(0, min(int(light), 3)), x + dx * radius, y + dy * radius * 0.66))
        for level, left, top in sorted(spots):
            out.put(random.choice(leaves[level]), round(left) - 2, round(top) - 2)


def tree(colours: list[str]) -> Frames:
    out = Picture(80, 80)
    out.shape([(39, 58), (22, 38), (25, 37), (41, 51)], "b")
    out.shape([(41, 54), (56, 36), (59, 38), (43, 59)], "B")
    for y in range(30, 80):
        half = round(3 + max(0, y - 68) ** 2 / 28)
        middle = round(40 + 2 * sin(y / 8))
        for x in range(-half, half + 1):
            shade = (x + half) * 3 // (2 * half) - ((x * 5 + y // 4) % 7 == 0)
            out.dot(middle + x, y, "bBnN"[max(shade, 0)])
    clumps = [(30, 38, 11), (52, 39, 10), (15, 35, 11), (65, 33, 11), (40, 29, 14), (23, 23, 13)]
    foliage(out, [*clumps, (56, 21, 13), (39, 14, 15)], colours)
    return [out.outlined("1")]


def bush(colours: list[str]) -> Frames:
    out = Picture(48, 16)
    foliage(out, [(24, 10, 9), (13, 14, 8), (34, 14, 8)], colours)
    return [out.outlined("1")]


def fence() -> Frames:
    out = Picture(48, 16)
    for y in (7, 11):
        out.box(4, y, 40, 1, "n")
        out.box(4, y + 1, 40, 1, "B")
    for x in (7, 22, 37):
        out.put(grid(".NN " + "BnN bnN Bnn " * 4), x, 4)
    return [out.outlined("1")]


def crystals(size: int, colours: Sequence[str]) -> Frames:
    """A cluster `size` tiles square, with a glint that climbs it."""
    side, frames = 16 * size, []
    shards = [(0.3, -0.17, 0.55), (0.68, 0.2, 0.62), (0.48, 0.03, 0.92), (0.62, 0.1, 0.3)]
    for frame in range(4):
        out = Picture(side, side)
        for foot, lean, tall in shards:
            shard, half = Picture(side, side), 1 + size * 1.1
            x, tip, y = foot * side, (foot + lean) * side, side * (1 - tall)
            neck = y + half * 1.5
            shard.shape([(x - half, side), (tip - half, neck), (tip, y), (x, side)], colours[1])
            shard.shape([(x + half, side), (tip + half, neck), (tip, y), (x, side)], colours[2])
            shard.shape([(tip, y), (tip + half, neck), (tip, neck + size)], colours[3])
            out.put(shard.outlined(colours[0]))
        if frame:
            glint = grid(".W. WWW .W." if frame < 3 else "..W.. ..W.. WWWWW ..W.. ..W..")
            out.put(glint, side // 2 - glint.width // 2, side * (3 - frame) // 5 + size)
        frames.append(out)
    return frames


def vine(seed: int, tiles: int, colours: str) -> Frames:
    out, random = Picture(16, 16 * tiles), Random(seed)
    for x in (3, 8, 12):
        for y in range(random.randint(5 * tiles, 15 * tiles)):
            at = x + sin(y / 3 + x) * 0.8
            out.dot(at, y, colours[0])
            if (y + x) % 3 == 0:
                out.box(round(at) + (1 if y % 2 else -2), y, 2, 1, colours[1 + (y % 4 == 0)])
    return [out]


def stalactites(seed: int) -> Frames:
    out, random = Picture(16, 16), Random(seed)
    for x in (4, 11, 7):
        length = random.randint(5, 14)
        out.shape([(x - 3, 0), (x + 2, 0), (x, length)], "U")
        out.shape([(x + 1, 0), (x + 2, 0), (x, length)], "Uv")
    return [out.outlined("q")]


def column(tiles: int, whole: bool) -> Frames:
    out = Picture(16, 16 * tiles)
    for y in range(out.height):
        out.put(grid("zsssssssSs" if y % 13 == 9 else "ssSsSSsSmS"), 3, y)
    out.put(grid(".sSSSSSSSSmmm. .zzssssssssSS. sSSSSSSSSSSmmm ssssssssssSSSS"), 1, out.height - 4)
    if whole:
        out.put(grid("sSSSSSSSSSSmmm ssssssssssSSSS .zzzzzzzzzsss. ..sSSSSSSSmm.."), 1, 0)
    else:
        out.shape([(0, 0), (15, 0), (15, 8), (10, 7), (8, 3), (5, 4), (3, 1)], ".")
    return [out.outlined("q").put(vine(tiles, 1, "dgt")[0], -2, 8)]


def arch() -> Frames:
    out = Picture(80, 80)
    for x, y in out.points():
        radius = ((x - 39.5) ** 2 + (y - 40) ** 2) ** 0.5
        if y < 40 and 26 < radius < 38:
            joint = abs(((x - 39.5) / radius * 4) % 1 - 0.5) < 0.06
            out.dot(x, y, "z" if joint else "m" if radius > 36.8 else "S" if radius > 29 else "s")
    out = out.outlined("q")
    for x in (0, 64):
        out.put(column(3, True)[0], x, 32)
    return [out.put(vine(3, 2, "dgt")[0], 22, 8).put(vine(5, 1, "dgt")[0], 42, 11)]


def torch() -> Frames:
    stand = standing(grid("yyyyNn .NNnB. ..nB.. " + "..Ss.. " * 9 + ".mSSs. mSSSss"), 16, 32)
    stand = stand.outlined()
    return [Picture(16, 32).put(flame(8, 13, i / 4), 4, 6).put(stand) for i in range(4)]


def water(colours: str) -> list[Frames]:
    """The surface and the depths."""
    frames = []
    for frame in range(4):
        out = Picture(16, 16)
        for x, y in out.points():
            depth = y - round(4 + sin((x / 16 + frame / 4) * tau) * 0.9)
            if depth >= 0:
                out.dot(
                    x, y, colours[0 if depth == 0 else 1 if dither(x, y) > depth / 5 - 0.4 else 2]
                )
        out.box(3 + (0, 1, 2, 1)[frame], 12, 4, 1, colours[1])
        frames.append(out)
    depths = Picture(16, 16)
    depths.box(0, 0, 16, 16, colours[2])
    depths.box(10, 4, 2, 1, colours[1])
    return [frames, [depths]]


def recoloured(text: str, colours: str) -> Picture:
    """A grid whose digits 0 to 2 stand for `colours`."""
    return grid(text.translate(str.maketrans("012", colours)))


def rock(colours: str) -> Frames:
    text = "...1222..... ..111122.... .0111111.12. 001011110111 000000100001"
    return [standing(recoloured(text, colours)).outlined("1")]


def toadstools(colours: str) -> Frames:
    text = "..122..... .11212.... 0111111... .00c00.12. ...c..0111 ...c...c.. ..cc...c.."
    return [standing(recoloured(text, colours)).outlined("1")]


def pebbles(colours: str) -> list[Frames]:
    """Things buried in the ground."""
    texts = [
        "..1221.... .111121... 0111111... 0011110... .00000..12 ........01",
        ".12..... 0111.... .00..... ....122. ...01111 ....000.",
        "..1221.. .1....2. 1..12..1 1.1..1.1 0.0.1..1 .0.0001. ..0.....",
    ]
    return [[standing(recoloured(text, colours), lift=4)] for text in texts]


def waterfall(colours: list[str]) -> Frames:
    frames = []
    for frame in range(4):
        out = Picture(16, 16)
        for x, y in out.points():
            streak = (y - frame * 4 + x * x * 5 + x * 3) % 16
            if 1 < x < 14 or (x in (1, 14) and streak < 7):
                shade = 0 if streak < 3 and x % 2 else 1 if streak < 9 or x in (2, 13) else 2
                out.dot(x, y, colours[shade])
        frames.append(out)
    return frames


# What holds up the ends of planks.
POST = Picture(16, 16).put(grid("1bBn1 1bBB1 1bBn1 1bbn1 " * 4), 5, 0)
CHAIN = Picture(16, 16).put(grid(".S. S.m s.S .s. " * 4), 6, 0)
SIGN = standing(
    grid("""
    NNNNNNNNNN.. NnnnnnnWnnN. nnWWWWWWWnnN nnnnnnnWnnB. BBBBBBBBBB..
    ....bB...... ....Bn...... ....Bn...... ....Bn......
    """)
).outlined()
SPIKES = (
    Picture(16, 16)
    .put(
        grid("""
        .......W....... ..W....W....W.. ..W...MWm...W.. .MWm..MWm..MWm.
        .MWm..MMm..MWm. .MMm.5MMm4.MMm. 5RRr45RRr45RRr4 RRrr2RRrr2RRrr2
        """),
        0,
        8,
    )
    .outlined()
)
# The left end, the middle and the right end.
PLANKS = [
    Picture(16, 16).put(it)
    for it in grids("""
    KccccccNcccccccN cccccccNcccccccN cccccccNcccccccK
    KNNNNNNnNNnNNNNn NNnNNNNnNNNNNNNn NNNNNNNnNNnNNNnK
    KnNnnnnBnnnnnNnB nnnnnNnBnNnnnnnB nNnnnnnBnnnnnnBK
    KBBBBBBbBBBBBBBb BBBBBBBbBBBBBBBb BBBBBBBbBBBBBBbK
    .KKKNnKKKKKKKKKK KKKKKKKKKKKKKKKK KKKKKKKKKKNnKKK.
    ...KnBK......... ................ .........KnBK...
    ....KK.......... ................ ..........KK....
    """)
]
