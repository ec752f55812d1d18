"""What the players do in this tick. A tap within one is pressed and released, but never down."""

from wit_world.imports import input as _host

Button = _host.Buttons
PointerButton = _host.PointerButtons


def down(button: Button, player: int = 0) -> bool:
    """Whether a button, or any of several joined by `|`, is down at the end of this tick."""
    return bool(_host.pad(player).held & button)


def just_pressed(button: Button, player: int = 0) -> bool:
    """Whether it went down in this tick."""
    return bool(_host.pad(player).pressed & button)


def just_released(button: Button, player: int = 0) -> bool:
    """Whether it came up in this tick."""
    return bool(_host.pad(player).released & button)


def dpad(player: int = 0) -> tuple[int, int]:
    """Right minus left, and up minus down."""
    held = _host.pad(player).held
    right = (Button.RIGHT in held) - (Button.LEFT in held)
    up = (Button.UP in held) - (Button.DOWN in held)
    return right, up


def pointer() -> _host.PointerState:
    """The mouse or touch screen, in the project's `resolution`."""
    return _host.pointer()
