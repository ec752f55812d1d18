"""Reads and writes the local transforms of many entities in one call of the host."""

from collections.abc import Iterable
from dataclasses import dataclass

from wit_world.imports import scene as host

from ._entity import Entity
from ._values import Quat, Vec3
from ._words import bits, flags, floats

WORDS = 10


@dataclass(frozen=True, slots=True)
class Transform:
    """Where an entity is, relative to its parent."""

    position: Vec3
    rotation: Quat
    scale: Vec3


def transforms(entities: Iterable[Entity]) -> list[Transform]:
    """The transform of each entity."""
    numbers = floats(host.read_transforms([entity.id for entity in entities]))
    rows = (numbers[at : at + WORDS] for at in range(0, len(numbers), WORDS))
    return [Transform(Vec3(*row[:3]), Quat(*row[3:7]), Vec3(*row[7:])) for row in rows]


def set_transforms(
    entities: Iterable[Entity],
    *,
    positions: Iterable[Vec3] | None = None,
    rotations: Iterable[Quat] | None = None,
    scales: Iterable[Vec3] | None = None,
) -> None:
    """Sets the parts that are given, and leaves the others.

    Raises `ValueError`, and changes nothing, unless each has one value for each entity.
    """
    parts = (positions, rotations, scales)
    mask = flags(*(part is not None for part in parts))
    given = [part for part in parts if part is not None]
    words = []
    for entity, *values in zip(entities, *given, strict=True):
        words += [entity.id, mask]
        for value in values:
            words += bits(*value)
    host.write_transforms(words)
