"""Stand-ins for output, the clock, entropy and files, which would otherwise trap."""

import builtins
import io
import os
import random
import sys
import time
from importlib.machinery import BuiltinImporter, FrozenImporter
from typing import Any, NoReturn

from wit_world.imports import log, run

running = False
# Seeds every generator that is given no seed. The run's own generator is left alone.
entropy = random.Random(0)


class Log(io.TextIOBase):
    """A stream that logs each line."""

    def __init__(self, level: log.Level) -> None:
        self.level = level
        self.pending = ""

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        *lines, self.pending = (self.pending + text).split("\n")
        if running:
            for line in lines:
                log.write(self.level, line.encode(errors="replace").decode())
        else:
            os.write(2, "".join(line + "\n" for line in lines).encode(errors="replace"))
        return len(text)


streams = (Log(log.Level.INFO), Log(log.Level.WARNING))


def flush_output() -> None:
    for stream in streams:
        if stream.pending:
            stream.write("\n")


def seconds() -> float:
    return run.tick() / run.tick_rate() if running else 0.0


def sleep(_: float) -> NoReturn:
    raise RuntimeError("a game cannot sleep; count ticks instead")


def no_files(path: object = ".", *_: object, **__: object) -> NoReturn:
    raise FileNotFoundError(f"cannot reach {path!r}: a game has no files; use vitrine.saves")


class NoLateImports:
    """Takes the place of the finder that looks in folders."""

    @staticmethod
    def find_spec(name: str, *_: object) -> NoReturn:
        raise ModuleNotFoundError(
            f"cannot import {name!r} while the game runs; "
            f"put `import {name}` at the top of game.py",
            name=name,
        )


def install() -> None:
    """Comes before the game's imports, so that `from time import time` gets the stand-in too."""
    sys.stdout, sys.stderr = streams
    for clock in ("time", "monotonic", "perf_counter", "process_time"):
        setattr(time, clock, seconds)
        setattr(time, clock + "_ns", lambda: round(seconds() * 1e9))
    setattr(time, "sleep", sleep)
    # The datetime written in C reads the system's clock; the one in Python asks `time`.
    modules: dict[str, Any] = sys.modules
    modules["_datetime"] = None

    seed = random.Random.seed

    def seed_or_derive(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(128) if a is None else a, version)

    setattr(random.Random, "seed", seed_or_derive)
    setattr(random, "seed", getattr(random, "_inst").seed)
    setattr(random, "_urandom", entropy.randbytes)
    setattr(os, "urandom", entropy.randbytes)
    random.seed(0)


def seal() -> None:
    """Comes after the game's imports, when the files go away."""
    flush_output()
    sys.meta_path[:] = [BuiltinImporter, FrozenImporter, NoLateImports]
    for module, names in (
        (builtins, "open"),
        (io, "open"),
        (os, "open stat lstat listdir scandir"),
    ):
        for name in names.split():
            setattr(module, name, no_files)


def begin_run() -> None:
    global running
    running = True
    random.seed(run.seed())
    entropy.seed(run.seed() + 2**64)
