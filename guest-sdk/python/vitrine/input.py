"""What the players do in this tick. A tap within one is pressed and released, but never down."""

from wit_world.imports import input as _host

Button = _host.Buttons
PointerButton = _host.PointerButtons


def down(button: Button | str, player: int = 0) -> bool:
    """Whether a named action, a button, or any of several joined by `|`, is down."""
    if isinstance(button, str):
        return _host.action(button, player)[1]
    return bool(_host.pad(player).held & button)


def just_pressed(button: Button | str, player: int = 0) -> bool:
    """Whether it went down in this tick."""
    if isinstance(button, str):
        return _host.action(button, player)[0]
    return bool(_host.pad(player).pressed & button)


def just_released(button: Button | str, player: int = 0) -> bool:
    """Whether it came up in this tick."""
    if isinstance(button, str):
        return _host.action(button, player)[2]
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


def axis(name: str, player: int = 0) -> float:
    """An axis of the manifest's `controls`, from -1 to 1."""
    return _host.axis(name, player) / 100


def motion(player: int = 0) -> tuple[int, int]:
    """How far the mouse moved in this tick, right and down."""
    return _host.motion(player)


def capture_pointer(captured: bool = True) -> None:
    """Hides the pointer and keeps it in the window, so that its motion has no end; or frees it."""
    _host.capture_pointer(captured)


def text(player: int = 0) -> str:
    r"""What was typed in this tick; `\b` is Backspace and `\n` is Enter.

    For as long as every update calls it, the player's keys type and work no controls.
    """
    return _host.text(player)


def edit(line: str, most: int, player: int = 0) -> tuple[str, bool]:
    """A line of at most `most` characters after this tick's typing, and whether Enter ended it."""
    for character in text(player):
        if character == "\n":
            return line, True
        if character == "\b":
            line = line[:-1]
        elif len(line) < most:
            line += character
    return line, False


def action_names() -> list[str]:
    """The names that `down` takes: the actions, and the buttons that are in use."""
    return _host.action_names()


def axis_names() -> list[str]:
    """The names of the axes."""
    return _host.axis_names()
