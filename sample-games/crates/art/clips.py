"""The hero's clips. Each is a function from its progress, 0 to 1, to a pose."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from .shapes import Vec, other_side

FRAME_RATE = 30

# Each bone's turn in degrees, about X, then Z, then Y. A hanging limb swings back as X rises.
Turns = dict[str, Vec]


@dataclass(frozen=True)
class Pose:
    turns: Turns
    # How far the hips rise, in metres.
    lift: float = 0


@dataclass(frozen=True)
class Clip:
    frames: int
    pose: Callable[[float], Pose]
    # The frames from one key to the next.
    step: int = 1
    # The keys of each morph target, as (frame, weight).
    morphs: Mapping[str, Sequence[tuple[int, float]]] = field(default_factory=dict)


def wave(t: float) -> float:
    return math.sin(math.tau * t)


def curve(t: float, *keys: tuple[float, float]) -> float:
    """Eases from each (progress, value) to the next."""
    for (start, first), (end, second) in zip(keys, keys[1:], strict=False):
        if t <= end:
            share = (t - start) / (end - start)
            return first + (second - first) * share * share * (3 - 2 * share)
    return keys[-1][1]


def both(left: Turns, right: Turns | None = None) -> Turns:
    """Both sides, each given as if it were the left."""
    return left | {other_side(bone): (x, -y, -z) for bone, (x, y, z) in (right or left).items()}


def idle(t: float) -> Pose:
    breath = wave(2 * t)
    twitch = curve(t, (0, 0), (0.3, 0), (0.34, -22), (0.4, 0))
    limbs: Turns = {
        "arm_l": (4, 0, 8 + 2 * breath),
        "forearm_l": (-24 - 3 * breath, 0, 0),
        "thigh_l": (-6, 8, 4),
        "shin_l": (10, 0, 0),
        "foot_l": (-4, 0, -4),
    }
    trunk: Turns = {
        "chest": (2.5 * breath, 0, 0),
        "head": (-2 * wave(2 * t - 0.1), 10 * wave(t), 2 * wave(t)),
        "ear_l": (0, 0, twitch),
        "scarf": (8 + 3 * breath, 0, 0),
        "tail": (0, 16 * wave(2 * t), 0),
        "tail_tip": (8, 22 * wave(2 * t - 0.15), 0),
    }
    return Pose(both(limbs) | trunk, -0.004)


def stride(t: float, effort: float) -> Pose:
    """Two steps, the left foot first. Every effort has the same timing, so any two blend."""

    def mix(walking: float, running: float) -> float:
        return walking + (running - walking) * effort

    def side(t: float) -> Turns:
        forward = wave(t + 0.25)
        # The knee folds while the foot is carried forwards.
        carried = max(-wave(t + 0.06), 0)
        return {
            "thigh_l": (-mix(28, 52) * forward - mix(6, 16) - 10 * carried, 0, 0),
            "shin_l": (mix(8, 22) + mix(50, 85) * carried, 0, 0),
            "foot_l": (-mix(6, 14) * forward, 0, 0),
            "arm_l": (mix(24, 48) * forward + mix(0, 10), 0, mix(8, 16)),
            "forearm_l": (-mix(25, 62) + mix(8, 14) * forward, 0, 0),
            "hand_l": (mix(0, 20), 0, 0),
        }

    twist = mix(6, 12) * wave(t + 0.25)
    bounce = wave(2 * t + 0.1)
    trunk: Turns = {
        "hips": (mix(2, 8), -twist, 0),
        "spine": (mix(1, 7), twist, 0),
        "chest": (2 * bounce, twist, 0),
        "head": (-mix(2, 11) - 2 * bounce, -twist, 0),
        "scarf": (mix(18, 62) + mix(6, 14) * wave(2 * t), 0, 8 * wave(t)),
        "tail": (mix(0, -10) + 7 * bounce, 14 * wave(t), 0),
        "tail_tip": (mix(5, -12) + 12 * wave(2 * t - 0.1), 18 * wave(t - 0.15), 0),
    }
    ears = both({"ear_l": (-mix(2, 18) + mix(4, 9) * bounce, 0, 0)})
    # A walker is highest over the planted foot, and a runner between steps.
    lift = mix(-0.016, 0.005) + mix(-0.016, 0.04) * wave(2 * t + 0.25)
    return Pose(both(side(t), side(t + 0.5)) | trunk | ears, lift)


def jump(t: float) -> Pose:
    up = curve(t, (0, 0.3), (0.6, 1))
    left: Turns = {
        "thigh_l": (-70 * up, 0, 4),
        "shin_l": (85 * up, 0, 0),
        "arm_l": (-40 * up, 0, 105 * up),
        "forearm_l": (-30, 0, 0),
        "ear_l": (-10, 0, -24 * up),
    }
    right = left | {
        "thigh_l": (22 * up, 0, 4),
        "shin_l": (30 * up, 0, 0),
        "foot_l": (30 * up, 0, 0),
        "arm_l": (35 * up, 0, 40 * up),
    }
    trunk: Turns = {
        "chest": (-6 * up, -10 * up, 0),
        "head": (-8 * up, 10 * up, 0),
        "tail": (-32 * up, 0, 0),
        "tail_tip": (-25 * up, 0, 0),
    }
    return Pose(both(left, right) | trunk)


def fall(t: float) -> Pose:
    def side(t: float) -> Turns:
        return {
            "thigh_l": (-22 + 16 * wave(t), 0, 12),
            "shin_l": (35 + 12 * wave(t + 0.2), 0, 0),
            "foot_l": (15, 0, 0),
            "arm_l": (0, 12 * wave(t), 82 + 10 * wave(t + 0.25)),
            "forearm_l": (-15, 0, 18),
            "ear_l": (0, 0, 12 + 5 * wave(2 * t)),
        }

    trunk: Turns = {
        "spine": (6, 0, 0),
        "head": (10, 0, 0),
        "scarf": (105 + 12 * wave(2 * t), 0, 0),
        "tail": (25, 0, 0),
        "tail_tip": (15, 12 * wave(t), 0),
    }
    return Pose(both(side(t), side(t + 0.5)) | trunk)


def swing(t: float) -> Pose:
    """A level cut from right to left, which moves nothing below the spine."""

    def cut(rest: float, drawn: float, through: float) -> float:
        return curve(t, (0, rest), (0.22, drawn), (0.5, through), (0.68, through), (1, rest))

    twist = cut(0, -24, 24)
    return Pose(
        {
            "spine": (cut(0, -3, 8), twist, 0),
            "chest": (0, twist, 0),
            "head": (0, -1.4 * twist, 0),
            "arm_r": (0, cut(0, -25, 92), cut(-10, -78, -66)),
            "forearm_r": (cut(-25, -45, -5), 0, 0),
            "hand_r": (cut(0, 25, 72), 0, 0),
            "arm_l": (cut(0, -35, 40), 0, cut(10, 30, 35)),
            "forearm_l": (cut(-25, -60, -40), 0, 0),
            "scarf": (cut(10, 25, 55), 0, -twist),
        }
    )


def cheer(t: float) -> Pose:
    hop = max(wave(t), 0)
    crouch = max(-wave(t), 0)
    left: Turns = {
        "thigh_l": (-35 * crouch - 8 * hop, 10, 4 + 10 * hop),
        "shin_l": (66 * crouch + 35 * hop, 0, 0),
        "foot_l": (-31 * crouch + 20 * hop, 0, 0),
        "arm_l": (-15, 0, 98 + 18 * wave(t)),
        "forearm_l": (0, 0, 22),
        "hand_l": (65, 0, 0),
        "ear_l": (0, 0, -14 * wave(t - 0.1)),
    }
    trunk: Turns = {
        "spine": (8 * crouch - 5 * hop, 0, 0),
        "head": (-8 - 8 * hop, 0, 0),
        "scarf": (35 - 25 * wave(t + 0.25), 0, 0),
        "tail": (15, 28 * wave(2 * t), 0),
        "tail_tip": (10, 30 * wave(2 * t - 0.15), 0),
    }
    return Pose(both(left) | trunk, 0.2 * hop - 0.058 * crouch)


CLIPS = {
    "idle": Clip(96, idle, 4, {"blink": [(0, 0), (58, 0), (60, 1), (62, 1), (65, 0), (96, 0)]}),
    "walk": Clip(18, lambda t: stride(t, 0)),
    "run": Clip(18, lambda t: stride(t, 1)),
    "jump": Clip(10, jump, 2),
    "fall": Clip(16, fall, 2),
    "swing": Clip(14, swing),
    "cheer": Clip(20, cheer, 1, {"blink": [(0, 0), (2, 1), (10, 1), (12, 0), (20, 0)]}),
}
