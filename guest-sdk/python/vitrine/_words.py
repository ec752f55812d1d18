"""Packs values into the contract's lists of 32-bit words."""

import struct
from collections.abc import Iterable, Sequence
from itertools import chain

from ._values import Color

Tags = str | Iterable[str]


def bits(*values: float) -> list[int]:
    """The bits of each value as a 32-bit float."""
    return list(struct.unpack(f"<{len(values)}I", struct.pack(f"<{len(values)}f", *values)))


def flat_bits(items: Iterable[Iterable[float]]) -> list[int]:
    """The bits of vectors or colours, one after another."""
    return bits(*chain.from_iterable(items))


def floats(words: Sequence[int]) -> list[float]:
    """Undoes `bits`."""
    return list(struct.unpack(f"<{len(words)}f", struct.pack(f"<{len(words)}I", *words)))


def rgb(color: Color) -> list[int]:
    """A colour without its alpha."""
    return bits(color.r, color.g, color.b)


def flags(*options: bool) -> int:
    """A word with a bit for each option, from the lowest up."""
    return sum(1 << bit for bit, is_on in enumerate(options) if is_on)


def spans(*strings: str) -> list[int]:
    """The start and length in bytes of each string, once they are joined."""
    words = []
    start = 0
    for string in strings:
        length = len(string.encode())
        words += [start, length]
        start += length
    return words


def tag_list(tags: Tags) -> list[str]:
    """One tag or several, as a list."""
    return [tags] if isinstance(tags, str) else list(tags)
