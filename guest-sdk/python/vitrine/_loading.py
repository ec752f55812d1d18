"""Imports the game while it is built. The memory that results is the game file's."""

import gc
import importlib
import os
from typing import NoReturn

import componentize_py_runtime

from . import _failures, _system

# The host shows what stands between two of these.
MARK = "\n=== vitrine ===\n"
# The standard library imports these only when it needs them, which would be too late.
LAZY = "ast copy difflib encodings.ascii encodings.latin_1 heapq tokenize unicodedata warnings"
# Memory that grows in an observation costs the host a new instance, so leave them room.
SPARE_HEAP = 2 << 20


def no_host(*_: object) -> NoReturn:
    raise RuntimeError(
        "the top level of a module runs when the game is built, where there is no host to call; "
        "move this into the game's `init`"
    )


def load_game() -> None:
    _system.install()
    for name in LAZY.split():
        importlib.import_module(name)
    call_import = getattr(componentize_py_runtime, "call_import")
    setattr(componentize_py_runtime, "call_import", no_host)
    try:
        game = importlib.import_module("game")
    except BaseException as error:
        os.write(2, (MARK + _failures.describe(error) + MARK).encode())
        raise
    setattr(componentize_py_runtime, "call_import", call_import)
    _failures.keep_sources(os.path.dirname(game.__file__ or ""))
    _system.seal()
    gc.collect()
    gc.freeze()
    bytearray(SPARE_HEAP)
