"""What the player must do on a console. Each check plays the lane runner once."""

import time

from player import CheckError, Player, expect_equal, wait_until

KEYS = {
    "left": "left",
    "d": "right",
    "up": "up",
    "s": "down",
    "x": "b",
    "ret": "select",
    "spc": "a",
}
HANDHELD_BUTTONS = {
    "BTN_DPAD_UP": "up",
    "BTN_DPAD_DOWN": "down",
    "BTN_EAST": "b",
    "BTN_START": "select",
    "BTN_SOUTH": "a",
    "BTN_DPAD_LEFT": "left",
    "BTN_DPAD_RIGHT": "right",
}


def terminal(player: Player) -> None:
    """Played from a virtual console, with the keyboard and the handheld's buttons."""
    machine = player.machine
    prompt = show_prompt(player)
    player.plug("handheld")
    player.start_on_console()
    for key, button in KEYS.items():
        machine.key(key, down=True)
        player.expect_input(f"0 press {button}")
        machine.key(key, down=False)
        player.expect_input(f"0 release {button}")
    for code, button in HANDHELD_BUTTONS.items():
        player.tap("handheld", code)
        player.expect_tap(button)
    player.expect_picture()
    expect_equal("the console's mode in play", machine.run("console-mode"), "graphics")

    player.tap("handheld", "KEY_BACK")
    player.expect_input("0 press cancel")
    player.expect_exit()

    expect_equal("the console's mode afterwards", machine.run("console-mode"), "text")
    settings = player.read("settings-before")
    expect_equal("the terminal's settings", player.read("settings-after"), settings)
    wait_until("after.ppm was prompt.ppm", lambda: player.screen("after") == prompt)
    machine.tap("o", "k", "ret")
    wait_until("a line was read", lambda: player.read("next-line"))
    expect_equal("the next line typed", player.read("next-line"), "ok")


def service(player: Player) -> None:
    """With no terminal, the console in front draws nothing until the game is left."""
    machine = player.machine
    prompt = show_prompt(player)
    player.plug("handheld")
    player.start_as_service()
    picture = player.expect_picture()

    # Stopped, or its next frame would hide the text.
    machine.run("killall -STOP vitrine")
    machine.run(r"printf '\rwritten in mid-game' >/dev/tty1")
    # Nothing tells of text that is not drawn; a second is ample for text that is.
    time.sleep(1)
    if player.screen("written") != picture:
        raise CheckError("the console drew over the game; see written.ppm")
    machine.run(r"printf '\r\033[K$ ' >/dev/tty1; killall -CONT vitrine")

    player.send("handheld", "BTN_MODE", 1)
    player.expect_exit()
    expect_equal("the console's mode afterwards", machine.run("console-mode"), "text")
    wait_until("after.ppm was prompt.ppm", lambda: player.screen("after") == prompt)


def home(player: Player) -> None:
    """BTN_MODE opens the menu, whose last entry leaves. The game sees none of the presses."""
    player.plug("handheld")
    player.start_as_service()
    for code in ["BTN_MODE", "BTN_DPAD_UP", "BTN_SOUTH"]:
        player.tap("handheld", code)
    player.expect_exit()


def late_handheld(player: Player) -> None:
    """Buttons that appear in mid-game are heard, and BTN_SELECT is cancel."""
    player.start_as_service()
    player.plug("handheld")
    player.wait_for_devices()
    player.tap("handheld", "BTN_SELECT")
    player.expect_input("0 press cancel")
    player.expect_exit()


def axis_dpads(player: Player) -> None:
    """A D-pad made of axes is heard from its first press, though Up and Left are the low ends."""
    hat = ("ABS_HAT0X", "ABS_HAT0Y", -1, 0, 1)
    dpads = {"generic": hat, "xbox": hat, "retro": ("ABS_X", "ABS_Y", 0, 127, 255)}
    player.plug(*dpads)
    player.start_as_service()
    player.wait_for_devices()
    for seat, (pad, (x, y, low, rest, high)) in enumerate(dpads.items()):
        ends = {"up": (y, low), "left": (x, low), "down": (y, high), "right": (x, high)}
        for button, (axis, end) in ends.items():
            player.send(pad, axis, end, rest)
            player.expect_tap(button, seat)
    leave(player)


def seats(player: Player) -> None:
    """Pads that come together sit in the order of their first presses, and keep their seats."""
    player.start_as_service()
    player.plug("generic", "xbox")
    player.wait_for_devices()
    for seat, pad in enumerate(["xbox", "generic"]):
        player.send(pad, "BTN_EAST", 1)
        player.expect_input(f"{seat} press b")
    for seat, pad in enumerate(["xbox", "generic"]):
        player.unplug(pad)
        player.expect_input(f"{seat} release b")

    # Both seats are free, so a new pad would take the first.
    for seat, pad in [(1, "generic"), (0, "xbox")]:
        player.plug(pad)
        player.wait_for_devices()
        player.tap(pad, "BTN_EAST")
        player.expect_tap("b", seat)
    leave(player)


def posing_keyboard(player: Player) -> None:
    """A keyboard that poses as a joystick leaves the first seat to a pad."""
    player.plug("poser", "handheld")
    player.start_as_service()
    player.wait_for_devices()
    player.tap("poser", "KEY_D")
    player.expect_tap("right")
    player.tap("handheld", "BTN_EAST")
    player.expect_tap("b", seat=0)

    # Unless the player did take it for a pad, that proved nothing.
    player.tap("poser", "BTN_SOUTH")
    player.expect_tap("a", seat=1)
    leave(player)


def show_prompt(player: Player) -> bytes:
    """Puts a known text on the console, and returns the screen."""
    player.machine.run("clear >/dev/tty1")
    wait_until("the screen was black", lambda: not any(player.screen("prompt")))
    player.machine.run("printf '$ ' >/dev/tty1")
    wait_until("the screen showed text", lambda: any(player.screen("prompt")))
    return player.screen("prompt")


def leave(player: Player) -> None:
    player.machine.tap("esc")
    player.expect_input("0 press cancel")
    player.expect_exit()


# Pads are found in another way where udev runs, which it does not on the handheld.
WITH_UDEV = [late_handheld, axis_dpads, seats, posing_keyboard]
WITHOUT_UDEV = [terminal, service, home, *WITH_UDEV]
