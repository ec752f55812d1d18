"""Named JSON values that outlive a run. In a headless run they stay in memory."""

import json
from typing import Any

from wit_world.imports import saves as _host
from wit_world.imports.saves import names, remove

from . import _json

__all__ = ["names", "read", "remove", "write"]


def read(name: str, default: Any = None) -> Any:
    """A save as a dict or a list, or `default` if there is none."""
    text = _host.read(name)
    return default if text is None else json.loads(text)


def write(name: str, value: object) -> None:
    """Stores a dict, a list or an object's public attributes."""
    _host.write(name, _json.write(value))
