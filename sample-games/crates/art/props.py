"""The things that the hero holds, hits and collects."""

from dataclasses import replace

from . import surfaces
from .shapes import Material, Part, ball, box, lathe

GOLD = 0xFFC64A


def sword() -> list[Part]:
    """Its grip is at the origin and its blade points along +Z, as a hanging hand holds it."""
    blade = lathe([(0.05, 0.1), (0.066, 0.58), (0, 0.74)], 0xE8F0F8, 4)
    steel = [
        blade.turned("y", 45).scaled(0.3, 1, 1).faceted(),
        ball(0.036, 0.028, 0.135, GOLD, 6, 4).at(0, 0.095, 0),
        ball(0.036, 0.036, 0.036, GOLD, 6, 4).at(0, -0.105, 0),
    ]
    grip = lathe([(0.022, -0.09), (0.022, 0.09)], 0x7A2E26, 6)
    return [
        Part("blade", Material("steel", 0.35, 0.7), [it.turned("x", 90) for it in steel]),
        Part("grip", Material("leather"), [grip.turned("x", 90)]),
    ]


def crate() -> list[Part]:
    """A 1 m cube about the origin."""
    return [Part("crate", surfaces.crate(), [box(1, 1, 1, 0xFFFFFF).at(0, -0.5, 0)])]


def gem() -> list[Part]:
    cut = lathe([(0, -0.3), (0.28, 0.06), (0.17, 0.21), (0, 0.21)], 0x30C8FF, 6)
    facets = replace(
        cut, colors=[0x0870E0, 0x30C8FF] * 3 + [0xC8F4FF, 0x30C8FF] * 3 + [0xFFFFFF] * 6
    )
    return [Part("gem", Material("gem", 0.2, glow=0x0890FF, glow_strength=0.7), [facets.faceted()])]
