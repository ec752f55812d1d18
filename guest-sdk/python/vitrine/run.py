"""The run's clock and settings."""

from wit_world.imports import run as _host
from wit_world.imports.run import (
    dt,
    invariants,
    name,
    players,
    quit,
    resolution,
    seed,
    set_title,
    tick,
    tick_rate,
    title,
)

from ._values import Aabb

__all__ = [
    "bounds",
    "dt",
    "invariants",
    "name",
    "players",
    "quit",
    "resolution",
    "seed",
    "set_title",
    "tick",
    "tick_rate",
    "title",
]


def bounds() -> Aabb:
    """The project's `bounds`."""
    return Aabb.of(_host.bounds())
