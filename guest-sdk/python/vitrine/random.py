"""The run's one generator, which gives the same draws as in Rust and C.

Python's own `random` is seeded from the run's seed too, but is a separate generator.
"""

from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from wit_world.imports import random as _host

T = TypeVar("T")


def random() -> float:
    """A number in [0, 1), with 53 bits."""
    return _host.next_f64()


def u64() -> int:
    """Any 64 bits."""
    return _host.next_u64()


def uniform(low: float, high: float) -> float:
    """A number from `low` up to `high`."""
    return low + (high - low) * random()


def chance(probability: float) -> bool:
    """True with this probability. It draws even when the answer is certain."""
    return _host.next_f32() < probability


def below(bound: int) -> int:
    """An integer from 0 up to, but not including, `bound`."""
    if not 0 < bound < 2**64:
        raise ValueError(f"cannot draw one of {bound} values")
    return _host.below(bound)


def randint(low: int, high: int) -> int:
    """An integer from `low` to `high`, both included."""
    return low + below(high - low + 1)


def choice(items: Sequence[T]) -> T:
    """One of the items."""
    return items[below(len(items))]


def shuffle(items: MutableSequence[T]) -> None:
    """Puts the items in a random order."""
    for index in range(len(items) - 1, 0, -1):
        other = below(index + 1)
        items[index], items[other] = items[other], items[index]
