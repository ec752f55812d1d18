"""The level: a castle's yard, 28 m square, in a bowl of hills that hides the world's edge."""

import math
import random
from dataclasses import replace

from . import surfaces
from .shapes import Material, Part, Ring, Shape, Vec, ball, box, lathe, pair, tube

WALL = 0xD8C2A4
TRIM = 0xE8DAC0
PAVING = 0xCDB592
ROOF = 0xC2483A
WOOD = 0x6B4428
IRON = 0x3A3844
BANNER = 0x1F7A96
GOLD = 0xFFC22E
GRASS = [0x6FA13E, 0x74A641, 0x6A9C3C, 0x79A944]
PINES = [0x2F6B45, 0x3B7A48, 0x2A5F44]

YARD = 14
TERRACE = 1.6
# Where each lantern's post stands. The scene puts a light in each.
LANTERNS = [(2.7, TERRACE, -8.6), (-2.7, TERRACE, -8.6), (2.7, 0, 12.6), (-2.7, 0, 12.6)]
# The x, z and height of the pillars, each a jump above the last.
PILLARS = [(8.5, 6.0, 0.8), (10.0, 3.0, 1.6), (8.5, 0.0, 2.4)]


class Level:
    """Shapes, by material."""

    def __init__(self) -> None:
        self.stone: list[Shape] = []
        self.plain: list[Shape] = []
        self.lit: list[Shape] = []
        self.random = random.Random(7)

    def walls(self) -> None:
        length = 2 * YARD
        side = [box(length, 4, 1.2, WALL), box(length, 0.25, 1.5, TRIM).at(0, 4, 0)]
        side += [box(1, 0.7, 1.3, WALL).at(x, 4.25, 0) for x in range(-11, 12, 2)]
        side += pair([box(1, 3, 0.5, TRIM).at(5, 0, 0.8)])
        cloth = [box(1.1, 1.7, 0.06, BANNER).at(0, 2.1, 0), box(1.4, 0.1, 0.12, WOOD).at(0, 3.8, 0)]
        cloth.append(box(0.45, 0.45, 0.1, GOLD).turned("z", 45).at(0.16, 2.75, 0))
        banners = pair(it.at(8, 0, 0.05 - YARD) for it in cloth)
        for degrees in range(0, 360, 90):
            self.stone += [it.at(0, 0, -YARD - 0.6).turned("y", degrees) for it in side]
            self.plain += [it.turned("y", degrees) for it in banners]

    def tower(self, x: float, z: float, radius: float, height: float) -> None:
        rings = [
            Ring(0, radius + 0.25, WALL),
            Ring(1.5, radius, WALL),
            Ring(height - 1.2, radius, TRIM),
            Ring(height - 0.8, radius + 0.35, TRIM),
            Ring(height, radius + 0.35, TRIM),
        ]
        self.stone.append(tube(rings, 12).at(x, 0, z))
        tip = 2 * radius
        roof = [(0, 0), (radius + 0.8, -0.1), (radius * 0.55, tip * 0.36), (0, tip)]
        top = [lathe(roof, ROOF, 12), box(0.08, 1.5, 0.08, IRON).at(0, tip - 0.3, 0)]
        top.append(box(1.1, 0.5, 0.04, GOLD).at(0.55, tip + 0.65, 0))
        self.plain += [it.at(x, height, z) for it in top]
        for degrees in range(0, 360, 60):
            sill = (0, height - 2.7, radius * math.cos(math.pi / 12))
            frame = arch(0.75, 1.2, 0.1, IRON).at(0, -0.1, 0)
            self.plain.append(frame.at(*sill).turned("y", degrees).at(x, 0, z))
            self.lit.append(arch(0.5, 0.98, 0.16, 0).at(*sill).turned("y", degrees).at(x, 0, z))

    def door(self, y: float, degrees: float) -> None:
        leaves = [arch(2.6, 3.1, 1.7, WOOD), box(0.06, 3.05, 1.74, IRON)]
        leaves += [box(2.6, 0.12, 1.76, IRON).at(0, it, 0) for it in (0.6, 1.7)]
        house = [box(5.2, 5.6 - y / 2, 1.4, WALL), arch(3.3, 3.5, 1.6, TRIM)]
        house += [box(1, 0.7, 1.4, TRIM).at(x, 5.6 - y / 2, 0) for x in (-2.1, 0, 2.1)]
        self.plain += [it.at(0, y, -YARD - 0.3).turned("y", degrees) for it in leaves]
        self.stone += [it.at(0, y, -YARD - 0.3).turned("y", degrees) for it in house]

    def floors(self) -> None:
        self.stone.append(box(2 * YARD, TERRACE, 6, WALL).at(0, 0, -11))
        self.stone += [
            box(4, TERRACE - 0.2 * step, 0.45, TRIM).at(0, 0, -7.775 + 0.45 * step)
            for step in range(8)
        ]
        ramp = box(3, 1, 6, TRIM).warped(lambda x, y, z: (x, y * TERRACE * (3 - z) / 6, z))
        self.stone.append(ramp.at(-9.5, 0, -5))
        for x, z, height in PILLARS:
            profile = [(1, 0), (1, height - 0.3), (1.15, height - 0.2), (1.15, height), (0, height)]
            self.stone.append(lathe(profile, TRIM, 8).at(x, 0, z))

        # The paving is level with the lawn, so that nothing trips on its edge.
        for x in range(-YARD, YARD, 2):
            for z in range(-8, YARD, 2):
                corners: list[Vec] = [(x, 0, z), (x, 0, z + 2), (x + 2, 0, z + 2), (x + 2, 0, z)]
                if abs(x + 1) < 2 or max(abs(x + 1), abs(z - 1)) < 4:
                    self.stone.append(Shape(corners, [(0, 1, 2, 3)], [PAVING]))
                else:
                    colors = self.random.choices(GRASS, k=2)
                    self.plain.append(Shape(corners, [(0, 1, 2), (0, 2, 3)], colors))

    def lantern(self, place: Vec) -> None:
        post = lathe([(0.24, 0), (0.2, 0.25), (0.07, 0.35), (0.06, 1.7), (0.18, 1.8)], IRON, 4)
        cap = lathe([(0, 2.2), (0.34, 2.2), (0, 2.45)], IRON, 4)
        self.plain += [post.at(*place), cap.at(*place)]
        self.lit.append(lathe([(0.16, 1.8), (0.24, 2.2)], 0, 4).at(*place))

    def clump(self, radius: float, color: int) -> Shape:
        def roughen(x: float, y: float, z: float) -> Vec:
            stretch = self.random.uniform(0.88, 1.1)
            return x * stretch, y * stretch, z * stretch

        return ball(radius, radius * 0.85, radius, color, 7, 4).warped(roughen)

    def garden(self) -> None:
        trees = [(-11, 0, 10, 0xF0A03A), (11.3, 0, 10.5, 0x8DB843), (10.5, TERRACE, -11, 0xE8783A)]
        for x, y, z, color in trees:
            trunk = lathe([(0.45, 0), (0.26, 0.5), (0.2, 3)], WOOD, 6)
            crown = [(0, 4.1, 0, 1.6), (1.1, 3.4, 0.4, 1.1), (-1, 3.5, -0.3, 1.15), (0, 3.3, 1, 1)]
            leaves = [self.clump(radius, color).at(*place) for *place, radius in crown]
            self.plain += [it.at(x, y, z) for it in [trunk, *leaves]]
        bushes = [(3.2, -7.2), (4.4, -7.4), (-3.2, -7.2), (-4.5, -7.4), (12.9, -7), (-13.2, 2)]
        bushes += [(-13.3, 3.2), (13.3, 7), (6.5, 13.2), (-6.5, 13.2), (-7.7, 13.3), (11.6, -7.3)]
        for x, z in bushes:
            radius = self.random.uniform(0.6, 0.85)
            self.plain.append(self.clump(radius, 0x4C8C3C).at(x, 0.3, z))
            for _ in range(5):
                bloom = ball(0.08, 0.08, 0.08, self.random.choice([0xFFF1DC, 0xF47C9C]), 4, 2)
                bloom = bloom.at(0, radius * 0.88, 0).turned("x", self.random.uniform(20, 70))
                self.plain.append(bloom.turned("y", self.random.uniform(0, 360)).at(x, 0.3, z))

    def hills(self) -> None:
        def lift(x: float, y: float, z: float) -> Vec:
            height = ground(x, z)
            return x, height + max(height - 10, 0) * self.random.uniform(-0.4, 0.5), z

        def cover(x: float, y: float, z: float) -> int:
            y += self.random.uniform(-3, 3)
            return 0xF4F6FA if y > 27 else 0x7E8496 if y > 15 else self.random.choice(GRASS)

        radii = [135, 120, 106, 94, 82, 70, 58, 46, 36, 27, 20, 0]
        land = lathe([(radius, 0) for radius in radii], 0, 60).warped(lift)
        triangles = [(it[0], it[i - 1], it[i]) for it in land.faces for i in range(2, len(it))]
        self.plain.append(replace(land, faces=triangles).painted(cover))

        for _ in range(110):
            angle = self.random.uniform(0, math.tau)
            distance = self.random.uniform(25, 72)
            x = distance * math.sin(angle)
            z = distance * math.cos(angle)
            size = self.random.uniform(1.3, 2)
            tiers = [(1.3, 0), (0.55, 1.6), (0.95, 1.5), (0.3, 3), (0.6, 2.9), (0, 4.4)]
            pine = lathe(tiers, self.random.choice(PINES), 5).scaled(size, size, size)
            self.plain.append(pine.at(x, ground(x, z) - 0.6, z))


def ground(x: float, z: float) -> float:
    """The height of the land outside the walls."""
    angle = math.atan2(x, z)
    distance = math.hypot(x, z)
    rise = max(distance - 24, 0) / 96
    peaks = 1 + 0.22 * math.sin(5 * angle + 1) + 0.16 * math.sin(13 * angle + distance / 9)
    return (30 * rise**1.6 * peaks if rise < 1.1 else 12) - 0.1


def arch(width: float, height: float, depth: float, color: int) -> Shape:
    """A slab with a round top, which faces along Z."""
    radius = width / 2
    angles = [math.pi * i / 6 for i in range(7)]
    top = [(radius * math.cos(a), height - radius + radius * math.sin(a)) for a in angles]
    outline = [(radius, 0), *top, (-radius, 0)]
    n = len(outline)
    points = [(x, y, z) for z in (depth / 2, -depth / 2) for x, y in outline]
    faces = [list(range(n)), *([i, n + i, n + i + 1, i + 1] for i in range(n - 1))]
    return Shape(points, faces, [color] * n)


def parts() -> list[Part]:
    level = Level()
    level.walls()
    for x in (-YARD - 0.6, YARD + 0.6):
        level.tower(x, -YARD - 0.6, 2.2, 9)
        level.tower(x, YARD + 0.6, 2.2, 7.5)
    level.tower(0, -YARD - 5, 3.8, 12)
    level.tower(-5.2, -YARD - 4, 1.7, 9.5)
    level.door(TERRACE, 0)
    level.door(0, 180)
    level.floors()
    for place in LANTERNS:
        level.lantern(place)
    level.garden()
    level.hills()
    return [
        Part("masonry", surfaces.stone(), level.stone),
        Part("grounds", Material("paint", roughness=0.95), level.plain),
        Part("lamps", Material("lamplight", glow=0xFFB04A, glow_strength=3), level.lit),
    ]
