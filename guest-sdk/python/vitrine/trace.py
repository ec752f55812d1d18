"""The game's own events."""

from wit_world.imports import trace as _host

from . import _json


def emit(event: str, /, **fields: object) -> None:
    """Appends an event to this tick."""
    _host.emit(event, _json.write(fields))
