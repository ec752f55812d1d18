"""Tracebacks that show the game's own files and lines, though a running game has no files."""

import importlib
import linecache
import os
import re
import sys
import traceback

LAYER = os.path.dirname(os.path.dirname(__file__))
# The host keeps 8 KiB of a message, and the end of a traceback matters most.
MOST_BYTES = 8000


def keep_sources(folder: str) -> None:
    """Reads the imported modules of a folder, and then stops looking for files."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None)
        if file and file.startswith(folder + "/"):
            linecache.getlines(file)
    setattr(linecache, "checkcache", lambda *_: None)
    setattr(linecache, "updatecache", lambda *_: [])


def describe(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = summary
    while link is not None:
        link.stack[:] = [frame for frame in link.stack if not is_ours(frame.filename)]
        link = link.__cause__ or link.__context__
    # componentize-py mounts each folder of the path under a number.
    text = re.sub(r'File "/\d+/', 'File "', "".join(summary.format())).rstrip()
    data = text.encode(errors="replace")
    if len(data) > MOST_BYTES:
        data = data[: MOST_BYTES // 2] + b"\n...\n" + data[-MOST_BYTES // 2 :]
    return data.decode(errors="ignore")


def is_ours(file: str) -> bool:
    return file.startswith((LAYER + "/", "<frozen importlib", importlib.__path__[0]))
