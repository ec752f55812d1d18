"""The run's clock and settings."""

from wit_world.imports import run as _host
from wit_world.imports.run import (
    dt,
    name,
    players,
    quit,
    resolution,
    seed,
    set_title,
    tick,
    tick_rate,
)

from ._values import Aabb

__all__ = [
    "bounds",
    "dt",
    "name",
    "players",
    "quit",
    "resolution",
    "seed",
    "set_title",
    "tick",
    "tick_rate",
]


def bounds() -> Aabb:
    """The project's `bounds`."""
    return Aabb.of(_host.bounds())
