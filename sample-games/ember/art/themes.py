"""What each of the three places is made of."""

from dataclasses import dataclass

from . import backdrops, decor, props
from .decor import Frames
from .picture import Picture
from .terrain import Ground


@dataclass
class Theme:
    name: str
    colour: str
    backdrops: list[backdrops.Backdrop]
    ground: Ground
    scenery: dict[str, Frames]  # placed by a letter of the plan
    standing: list[Frames]  # these four are scattered
    hanging: list[Frames]
    buried: list[Frames]
    front: list[Frames]
    water: list[Frames]
    chains: bool = False  # planks hang from above, and do not stand on posts


def meadow() -> Theme:
    green = ["d", "g", "G", "L"]
    return Theme(
        "meadow",
        "3",
        backdrops.meadow(),
        Ground(("a", "aab", "Bb", "n", "N"), "LGgd", 4),
        scenery={
            "T": decor.tree(["r2", "o", "O", "y"]),
            "U": decor.tree(green),
            "V": decor.bush(green),
            "W": decor.fence(),
            "X": [
                Picture(32, 48).put(fire).put(stand)
                for fire, stand in props.beacon()[1].frames[::2]
            ],
            ">": [decor.SIGN],
        },
        standing=[
            *(decor.grass(i, "gGL", 9, bloom) for i, bloom in enumerate(["W", "R", "", "C", ""])),
            decor.rock("SmM"),
            decor.toadstools("NcW"),
        ],
        hanging=[decor.vine(1, 1, "dgG"), decor.vine(2, 2, "dgG")],
        buried=decor.pebbles("KbB"),
        front=[decor.grass(8, "GLL", 4), decor.grass(9, "GGL", 5)],
        water=decor.water("7vU"),
    )


def cave() -> Theme:
    return Theme(
        "cave",
        "u",
        backdrops.cave(),
        Ground(("Kq", "qz", "zs", "sSU", "Sv"), "CVvU", 2),
        scenery={
            "T": decor.crystals(3, "uvVC"),
            "U": decor.crystals(3, "2457"),
            ">": [decor.SIGN],
        },
        standing=[
            decor.crystals(1, "uvVC"),
            decor.toadstools("SmC"),
            decor.grass(5, "UtT", 10, "C"),
            decor.rock("sSm"),
            decor.grass(3, "ttT", 8),
        ],
        hanging=[
            decor.stalactites(1),
            decor.stalactites(5),
            decor.vine(2, 2, "tTC"),
            [it.flipped() for it in decor.crystals(1, "uvVC")],
        ],
        buried=decor.pebbles("uUV")[:2] + decor.pebbles("134")[:2],
        front=[decor.grass(8, "VVC", 3)],
        water=decor.water("Ctu"),
        chains=True,
    )


def ruins() -> Theme:
    return Theme(
        "ruins",
        "q",
        backdrops.ruins(),
        Ground(("1", "zz1s", "s", "Sm", "mM"), "Ttdz", 2, bricks=True),
        scenery={
            "T": decor.arch(),
            "U": decor.column(3, whole=True),
            "V": decor.column(2, whole=False),
            "W": decor.torch(),
            "X": decor.tree(["3", "4", "5", "67"]),
            ">": [decor.SIGN],
        },
        standing=[
            decor.grass(1, "dtT", 8, "W"),
            decor.grass(2, "dgt", 8),
            decor.grass(4, "dtT", 7),
            decor.rock("sSm"),
        ],
        hanging=[decor.vine(1, 1, "dgt"), decor.vine(2, 2, "dtT")],
        buried=[decor.vine(6, 1, "ddg")],
        front=[decor.grass(8, "ttT", 4)],
        water=[],
    )
