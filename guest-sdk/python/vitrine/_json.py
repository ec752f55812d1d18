"""Writes states, event fields and saves as JSON."""

import dataclasses
import enum
import json
import math

from ._entity import Entity
from ._values import Quat, Vec3


def attributes(value: object) -> dict[str, object]:
    """An object's dataclass fields and own attributes, less those that start with `_`."""
    found = dict(getattr(value, "__dict__", {}))
    if dataclasses.is_dataclass(value):
        found |= {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return {name: item for name, item in found.items() if not name.startswith("_")}


def plain(value: object) -> object:
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        if math.isfinite(value):
            return value
        return "NaN" if math.isnan(value) else "+Inf" if value > 0 else "-Inf"
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, Vec3, Quat)):
        return [plain(item) for item in value]
    if isinstance(value, Entity):
        return value._id
    if dataclasses.is_dataclass(value) or hasattr(value, "__dict__") and not callable(value):
        return plain(attributes(value))
    raise TypeError(
        f"a {type(value).__name__} cannot be written as JSON; "
        "use a list or a dict, or start the attribute's name with _ to leave it out"
    )


def write(value: object) -> str:
    return json.dumps(plain(value))
