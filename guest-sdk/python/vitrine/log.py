"""Text for the game's author, shown on stderr. It is no part of the trace."""

from wit_world.imports import log as _host


def debug(message: object) -> None:
    """Logs a detail."""
    _host.write(_host.Level.DEBUG, _text(message))


def info(message: object) -> None:
    """Logs progress, as `print` does."""
    _host.write(_host.Level.INFO, _text(message))


def warning(message: object) -> None:
    """Logs something odd."""
    _host.write(_host.Level.WARNING, _text(message))


def error(message: object) -> None:
    """Logs something wrong. The run goes on."""
    _host.write(_host.Level.ERROR, _text(message))


def note(place: object) -> None:
    """Says what the game is doing. If it then passes a limit, the error ends with this."""
    _host.note(_text(place))


def _text(message: object) -> str:
    # A lone surrogate would trap in the bindings.
    return str(message).encode(errors="replace").decode()
