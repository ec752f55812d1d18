"""The hero of the 3D template of `vitrine new`. It is small, and shares our hero's clips."""

from . import clips, hero
from .shapes import Character, Material, Part, Shape, box, lathe, pair

SHELL = 0x4AA8FF
PALE = 0xF2F4F8
JOINT = 0x39404E
AMBER = 0xFFB52E

CLIPS = {
    "idle": clips.Clip(96, clips.idle, 12),
    "run": clips.Clip(16, lambda t: clips.stride(t, 1), 2),
    # Long enough for a whole jump, so that it may loop like the others.
    "jump": clips.Clip(20, clips.jump, 5),
}


def block(x: float, y: float, z: float, color: int) -> Shape:
    """A box that narrows at both ends."""
    profile = [(0, 0), (0.6, 0), (0.707, 0.15), (0.707, 0.85), (0.6, 1), (0, 1)]
    return lathe(profile, color, 4).scaled(x, y, z)


def character() -> Character:
    limbs = [
        box(0.08, 0.2, 0.08, JOINT).at(0.235, 0.62, 0).held_by("arm_l"),
        box(0.13, 0.2, 0.13, SHELL).at(0.26, 0.45, 0).held_by("forearm_l"),
        box(0.09, 0.24, 0.09, JOINT).at(0.1, 0.24, 0).held_by("thigh_l"),
        box(0.14, 0.2, 0.14, SHELL).at(0.1, 0.07, 0).held_by("shin_l"),
        box(0.16, 0.08, 0.25, PALE).at(0.1, 0, 0.04).held_by("foot_l"),
        box(0.06, 0.11, 0.02, AMBER).at(0.1, 1.01, 0.22).held_by("head"),
    ]
    head = [
        block(0.56, 0.42, 0.42, PALE).at(0, 0.85, 0),
        box(0.42, 0.22, 0.02, JOINT).at(0, 0.95, 0.21),
        box(0.025, 0.12, 0.025, JOINT).at(0, 1.27, 0),
        box(0.07, 0.07, 0.07, AMBER).at(0, 1.37, 0),
    ]
    shapes = [
        block(0.4, 0.42, 0.3, SHELL).at(0, 0.43, 0).held_by("spine"),
        *(it.held_by("head") for it in head),
        *pair(limbs),
    ]
    bones = {
        name: bone
        for name, bone in hero.skeleton().items()
        if not name.startswith(("ear", "scarf", "tail"))
    }
    return Character([Part("body", Material("shell", 0.6), shapes)], bones)
