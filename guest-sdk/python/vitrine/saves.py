"""Named JSON values that outlive a run. In a headless run they stay in memory."""

import json
from typing import Any

from componentize_py_types import Err
from wit_world.imports import saves as _host
from wit_world.imports.saves import names, remove

from . import _json

__all__ = ["names", "read", "remove", "write"]


def read(name: str, default: Any = None, *, exact: bool = False) -> Any:
    """A save as a dict or a list, or `default` if there is none.

    Its keys are sorted and `3.0` is `3`, unless it was written, and is read, with `exact`.
    """
    text = _host.read_exact(name) if exact else _host.read(name)
    return default if text is None else json.loads(text)


def write(name: str, value: object, *, exact: bool = False) -> None:
    """Stores a dict, a list or an object's public attributes."""
    if not exact:
        return _host.write(name, _json.write(value))
    try:
        _host.write_exact(name, _json.write(value))
    except Err as refusal:
        raise ValueError(refusal.value) from None
