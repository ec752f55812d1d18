"""The hero, a red panda, 1.4 m tall. Like any glTF character it faces +Z, so its left is +X."""

from .shapes import Character, Material, Part, Ring, Shape, Vec, ball, box, other_side, pair, tube

FUR = 0xE0702A
RUST = 0xA8431C
CREAM = 0xFFF1DC
DARK = 0x45281F
INK = 0x1A1216
TUNIC = 0x1F8A96
SCARF = 0xFFC22E
LEATHER = 0x7A4526

EYE_HEIGHT = 1.115

LEFT_BONES: dict[str, tuple[str | None, Vec]] = {
    "hips": (None, (0, 0.46, 0)),
    "spine": ("hips", (0, 0.56, 0)),
    "chest": ("spine", (0, 0.69, 0)),
    "head": ("chest", (0, 0.87, 0)),
    "ear_l": ("head", (0.19, 1.24, 0)),
    "scarf": ("chest", (0, 0.85, -0.16)),
    "arm_l": ("chest", (0.18, 0.78, 0)),
    "forearm_l": ("arm_l", (0.235, 0.64, 0)),
    "hand_l": ("forearm_l", (0.275, 0.49, 0)),
    "thigh_l": ("hips", (0.1, 0.44, 0)),
    "shin_l": ("thigh_l", (0.1, 0.26, 0)),
    "foot_l": ("shin_l", (0.1, 0.09, 0)),
    "tail": ("hips", (0, 0.47, -0.14)),
    "tail_tip": ("tail", (0, 0.5, -0.42)),
}


def between(first: str, second: str, share: float = 0.5) -> dict[str, float]:
    return {first: 1 - share, second: share}


def head() -> list[Shape]:
    skull = ball(0.28, 0.235, 0.245, FUR, 16, 10).warped(
        # Wider at the cheeks than at the brow.
        lambda x, y, z: (x * (1 - 0.45 * y), y + 1.085, z)
    )
    tuft = tube([Ring(0, 0.085, CREAM), Ring(0.08, 0.06, CREAM), Ring(0.16, 0, CREAM)], 6)
    sides = [
        ball(0.115, 0.085, 0.075, CREAM).turned("y", 42).at(0.17, 1.0, 0.135),
        tuft.scaled(1, 1, 0.7).turned("z", -105).at(0.225, 1.015, 0.055),
        ball(0.042, 0.025, 0.018, CREAM, 6, 4).turned("x", -32).at(0.095, 1.21, 0.187),
    ]
    middle = [
        skull,
        ball(0.105, 0.075, 0.1, CREAM, 10, 6).at(0, 1.01, 0.205),
        ball(0.038, 0.026, 0.026, INK, 8, 4).at(0, 1.045, 0.295),
        ball(0.03, 0.014, 0.014, RUST, 6, 4).at(0, 0.975, 0.282),
    ]
    return [shape.held_by("head") for shape in middle + pair(sides)]


def ear() -> list[Shape]:
    rings = [Ring(0, 0.08, FUR), Ring(0.06, 0.105, CREAM), Ring(0.14, 0.07, CREAM)]
    outer = tube([*rings, Ring(0.21, 0, CREAM)], 8).scaled(1, 1, 0.45)
    inner = ball(0.055, 0.07, 0.025, DARK, 6, 4).at(0, 0.085, 0.03)
    return [it.turned("z", -32).at(0.16, 1.22, 0).held_by("ear_l") for it in (outer, inner)]


def eyes() -> list[Shape]:
    pupil = ball(0.036, 0.05, 0.022, INK, 8, 6)
    glint = ball(0.012, 0.014, 0.008, 0xFFFFFF, 6, 3).at(0.008, 0.02, 0.017)
    placed = [it.turned("y", 22).at(0.108, EYE_HEIGHT, 0.218) for it in (pupil, glint)]
    return pair(it.held_by("head") for it in placed)


def blink(x: float, y: float, z: float) -> Vec:
    return x, EYE_HEIGHT - 0.01 + (y - EYE_HEIGHT) * 0.14, z


def body() -> list[Shape]:
    hips = {"hips": 1}
    chest = {"chest": 1}
    waist = between("hips", "spine")
    tunic = [
        Ring(0.39, 0, DARK, hips),
        Ring(0.37, 0.225, CREAM, hips),
        Ring(0.4, 0.22, TUNIC, hips),
        Ring(0.5, 0.185, LEATHER, waist),
        Ring(0.505, 0.197, LEATHER, waist),
        Ring(0.56, 0.197, LEATHER, waist),
        Ring(0.565, 0.185, TUNIC, waist),
        Ring(0.68, 0.185, TUNIC, between("spine", "chest")),
        Ring(0.79, 0.165, TUNIC, chest),
        Ring(0.87, 0.08, TUNIC, chest),
    ]
    collar = [(0.79, 0.13), (0.81, 0.185), (0.86, 0.2), (0.9, 0.16), (0.91, 0.08)]
    loose = {"scarf": 1}
    ends = [
        Ring(0.55, 0, SCARF, loose, z=-0.62),
        Ring(0.63, 0.1, SCARF, loose, z=-0.6),
        Ring(0.76, 0.085, SCARF, loose, z=-0.58),
        Ring(0.87, 0.04, SCARF, between("chest", "scarf"), z=-0.5),
    ]
    return [
        tube(tunic, 12).scaled(1, 1, 0.85),
        box(0.075, 0.075, 0.03, SCARF).at(0, 0.495, 0.16).held_by("spine"),
        tube([Ring(y, radius, SCARF, chest) for y, radius in collar], 12).scaled(1, 1, 0.92),
        tube(ends, 6).scaled(1, 1, 0.32),
    ]


def arm() -> list[Shape]:
    sleeve = [
        Ring(0.51, 0.045, DARK, between("forearm_l", "hand_l"), x=0.27),
        Ring(0.58, 0.052, DARK, {"forearm_l": 1}, x=0.252),
        Ring(0.64, 0.05, DARK, between("arm_l", "forearm_l"), x=0.235),
        Ring(0.665, 0.05, CREAM, between("arm_l", "forearm_l", 0.2), x=0.228),
        Ring(0.66, 0.072, CREAM, {"arm_l": 1}, x=0.228),
        Ring(0.685, 0.072, TUNIC, {"arm_l": 1}, x=0.22),
        Ring(0.77, 0.07, TUNIC, between("arm_l", "chest", 0.15), x=0.185),
        Ring(0.83, 0, TUNIC, between("arm_l", "chest"), x=0.15),
    ]
    paw = ball(0.062, 0.066, 0.066, DARK).at(0.277, 0.48, 0.005)
    return [tube(sleeve, 8), paw.held_by("hand_l")]


def leg() -> list[Shape]:
    shin = {"shin_l": 1}
    rings = [
        Ring(0.06, 0.062, LEATHER, between("shin_l", "foot_l", 0.8)),
        Ring(0.15, 0.062, CREAM, shin),
        Ring(0.155, 0.08, CREAM, shin),
        Ring(0.2, 0.082, CREAM, shin),
        Ring(0.205, 0.058, DARK, between("thigh_l", "shin_l", 0.85)),
        Ring(0.26, 0.064, DARK, between("thigh_l", "shin_l")),
        Ring(0.34, 0.075, DARK, {"thigh_l": 1}),
        Ring(0.46, 0.08, DARK, between("thigh_l", "hips")),
    ]
    boot = ball(0.078, 0.075, 0.125, LEATHER, 8, 6).warped(
        lambda x, y, z: (x + 0.1, max(y + 0.045, 0), z + 0.04)
    )
    return [tube(rings, 8).at(0.1, 0, 0), boot.held_by("foot_l")]


def tail() -> Shape:
    radii = [0.04, 0.075, 0.105, 0.125, 0.13, 0.12, 0.095, 0.055, 0]
    rings = []
    for i, radius in enumerate(radii):
        color = DARK if i > 5 else (FUR, CREAM)[i % 2]
        bones = between("tail", "tail_tip", min(max((i - 2) / 4, 0), 1))
        rings.append(Ring(0.075 * min(i, 7.5), radius, color, bones, z=0.0028 * i * i))
    return tube(rings, 8).turned("x", -90).at(0, 0.46, -0.13)


def skeleton() -> dict[str, tuple[str | None, Vec]]:
    bones = dict(LEFT_BONES)
    for name, (parent, (x, y, z)) in LEFT_BONES.items():
        if parent and name.endswith("_l"):
            bones[other_side(name)] = (other_side(parent), (-x, y, z))
    return bones


def character() -> Character:
    shapes = [*head(), *body(), tail(), *pair(ear() + arm() + leg())]
    parts = [
        Part("body", Material("fur"), shapes),
        Part("eyes", Material("eyes", roughness=0.3), eyes(), {"blink": blink}),
    ]
    return Character(parts, skeleton())
