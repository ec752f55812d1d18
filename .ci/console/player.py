"""One run of `vitrine play` in the guest, and what can be expected of it."""

import hashlib
import json
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from machine import HEIGHT, WIDTH, Machine

# Only a check that fails waits this long.
PATIENCE_SECONDS = 20
# For compiling the game, and for flying into a block, on an emulated CPU.
LONG_PATIENCE_SECONDS = 300
# The player looks for devices once a second.
SEARCH_SECONDS = 1.5
PICTURE_WIDTH = HEIGHT * 4 // 3


class CheckError(Exception):
    """The player did not do what it should."""


def expect_equal(what: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise CheckError(f"{what}: got {actual!r}, expected {expected!r}")


def wait_until(what: str, is_so: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > deadline:
            raise CheckError(f"waited {seconds} s in vain until {what}")
        time.sleep(0.1)


def picture_hash(screen: bytes) -> str | None:
    """The hash that `render` gives of the picture, or None unless it lies between black bars."""
    bar = (WIDTH - PICTURE_WIDTH) // 2 * 3
    rows = [screen[start : start + WIDTH * 3] for start in range(0, len(screen), WIDTH * 3)]
    if any(any(row[:bar] + row[-bar:]) for row in rows):
        return None
    rgb = b"".join(row[bar:-bar] for row in rows)
    rgba = bytearray(b"\xff" * (PICTURE_WIDTH * HEIGHT * 4))
    for channel in range(3):
        rgba[channel::4] = rgb[channel::3]
    return hashlib.sha256(rgba).hexdigest()


class Player:
    """Its files are in a folder of the guest's, and are copied to `out` as they are read."""

    def __init__(self, machine: Machine, vitrine: Path, game: Path, out: Path) -> None:
        self.machine = machine
        self._vitrine = vitrine
        self._game = game
        self._out = out
        self._nodes: dict[str, str] = {}
        self._expected: list[str] = []
        out.mkdir()
        machine.run(f"mkdir /tmp/{out.name} && cd /tmp/{out.name}")

    def start_on_console(self) -> None:
        self._start("setsid -c play <>/dev/tty1 >&0 2>&0")

    def start_as_service(self) -> None:
        self._start("setsid play </dev/null >/dev/null 2>&1")

    def _start(self, command: str) -> None:
        self.machine.run(f"{command} & group=$!")
        wait_until(
            "the game ran",
            lambda: self.read("recording.json") or self.read("status"),
            LONG_PATIENCE_SECONDS,
        )
        if self.read("status"):
            raise CheckError(f"the player ended at once: {self.read('log')}")

    def clean_up(self) -> None:
        """Leaves the guest fit for the next check, however this one ended."""
        self.machine.run("killall -q -CONT vitrine; killall -q vitrine; true")
        wait_until("the player ended", lambda: not self.machine.run("pidof vitrine; true"))
        self.machine.run("kill $group 2>/dev/null; wait $group 2>/dev/null; true")
        self.unplug(*self._nodes)
        self.read("log")

    def read(self, name: str) -> str:
        """The text of one of its files, which is empty until it is written."""
        text = self.machine.run(f"cat {name} 2>/dev/null; true")
        (self._out / name).write_text(text)
        return text

    def screen(self, name: str) -> bytes:
        return self.machine.screen(self._out / f"{name}.ppm")

    def plug(self, *devices: str) -> None:
        """Plugs in devices of pads.c, one straight after another."""
        nodes = self.machine.run(" && ".join(f"pads plug {device}" for device in devices))
        self._nodes.update(zip(devices, nodes.split(), strict=True))

    def unplug(self, *devices: str) -> None:
        for device in devices:
            self.machine.run(f"pads unplug {device}")
            del self._nodes[device]

    def wait_for_devices(self) -> None:
        """Waits until it reads every device, since a press before that is lost."""

        def descriptors() -> dict[str, str]:
            listing = self.machine.run("ls -l /proc/$(pidof vitrine)/fd 2>/dev/null; true")
            return dict(re.findall(r"(\d+) -> (/dev/input/event\d+)$", listing, re.MULTILINE))

        def are_kept_open() -> bool:
            # A search opens every device for a moment.
            before = descriptors()
            if not set(self._nodes.values()) <= set(before.values()):
                return False
            time.sleep(SEARCH_SECONDS)
            return descriptors() == before

        wait_until(f"the player opened {' and '.join(self._nodes)}", are_kept_open)

    def send(self, device: str, code: str, *values: int) -> None:
        self.machine.run(" && ".join(f"pads send {device} {code} {value}" for value in values))

    def tap(self, device: str, code: str) -> None:
        self.send(device, code, 1, 0)

    def expect_input(self, *events: str) -> None:
        """Waits for these to be next in the recording, each as "PLAYER press|release BUTTON"."""
        self._expected += events
        wait_until(
            f"the recording had {events}",
            lambda: len(self._recorded_input()) >= len(self._expected),
        )
        expect_equal("the recorded input", self._recorded_input(), self._expected)

    def expect_tap(self, button: str, seat: int = 0) -> None:
        self.expect_input(f"{seat} press {button}", f"{seat} release {button}")

    def expect_picture(self) -> bytes:
        """Waits for the screen to be what `render` draws of the recording, and returns it.

        The recording lags behind the screen, so they agree once a crash has stopped all motion.
        """
        wait_until(
            "the craft crashed", lambda: "crash" in self._last_events(), LONG_PATIENCE_SECONDS
        )
        recording = self._recording()
        report = self._run_here(
            "render",
            *["--input", self._out / "recording.json", "--tick", recording["ticks"]],
            *["--width", PICTURE_WIDTH, "--height", HEIGHT, "--out", self._out / "render.png"],
        )
        wait_until(
            "game.ppm was render.png between black bars",
            lambda: picture_hash(self.screen("game")) == report["picture_hash"],
        )
        return self.screen("game")

    def expect_exit(self) -> None:
        """Waits for it to leave, and replays its recording outside the guest."""
        wait_until("the player left", lambda: self.read("status"))
        expect_equal("the exit status", self.read("status"), "0")
        self.expect_input()
        recorded = self._recording().get("trace_hash")
        expect_equal("the replay's hash", self._replay()["trace_hash"], recorded)

    def _recording(self) -> Any:
        return json.loads(self.read("recording.json"))

    def _recorded_input(self) -> list[str]:
        return [
            f"{event.get('player', 0)} {change} {button}"
            for event in self._recording().get("inputs", [])
            for change in ["press", "release"]
            for button in event.get(change, [])
            # The lane runner quits on cancel, and may or may not see it released.
            if (change, button) != ("release", "cancel")
        ]

    def _last_events(self) -> list[str]:
        """The names of the game's events since it last restarted."""
        self._recording()
        trace = Path(self._replay()["trace"]).read_text()
        return re.findall(r'"event":"(\w+)"', trace.rpartition('"event":"restart"')[2])

    def _replay(self) -> Any:
        scenario = self._out / "recording.json"
        return self._run_here("simulate", "--scenario", scenario, "--out", self._out / "replay")

    def _run_here(self, command: str, *flags: object) -> Any:
        words = [str(word) for word in [self._vitrine, command, self._game, *flags]]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise CheckError(f"`{' '.join(words)}` failed: {done.stderr}{done.stdout}")
        return json.loads(done.stdout)
