"""The game's own files, from `assets/data/`. They are packed with it, so every run reads the same.

They can be read from `init` on, and not at the top level of a module.
"""

import json as _json
from typing import Any

from wit_world.imports import data as _host
from wit_world.imports.data import main_script, names, script, scripts

__all__ = ["json", "main_script", "names", "read", "script", "scripts", "text"]


def read(name: str) -> bytes:
    """A file's bytes. Raises `FileNotFoundError` if there is none."""
    contents = _host.read(name)
    if contents is None:
        raise FileNotFoundError(f"there is no file {name!r} in assets/data")
    return contents


def text(name: str) -> str:
    """A file's text, as UTF-8."""
    return read(name).decode()


def json(name: str) -> Any:
    """A file of JSON."""
    return _json.loads(text(name))
