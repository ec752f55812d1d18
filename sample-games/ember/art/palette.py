"""The game's colours, each named by one character so that pictures can be written as text."""

from functools import cache

Colour = tuple[int, int, int, int]

# Each ramp runs from dark to light.
RAMPS = {
    "K1234567": "1a1226 2b1d3f 432a56 663a6b 94507a c9677f f08f7f ffbe8a",  # dusk
    "rRoOyY": "8f2d35 e0434f cf4f2b f5802f ffb23f ffe27a",  # fire
    "abBnNcW": "33202f 4d2b38 70403f 9a5c44 c78a5a f2cfae fff4dc",  # earth
    "dgGL": "1f4547 2f7050 5fa04e b4cf5a",  # leaves
    "quUvVC": "121731 1c2b55 28457a 3769a3 4aa3cf 9bedf0",  # night
    "tT": "1d8190 35cdb8",  # scarf
    "zsSmM": "27264a 3b3a63 5a5a88 8685ad c3c0dc",  # stone
}
COLOURS = {
    name: bytes.fromhex(code)
    for names, codes in RAMPS.items()
    for name, code in zip(names, codes.split(), strict=True)
}


@cache
def ink(names: str) -> Colour:
    """A colour, or the mean of several for the haze of distance. A full stop is clear."""
    if names == ".":
        return (0, 0, 0, 0)
    red, green, blue = (sum(COLOURS[name][i] for name in names) // len(names) for i in range(3))
    return (red, green, blue, 255)
