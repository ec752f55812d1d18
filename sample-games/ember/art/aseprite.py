"""Writes Aseprite files: RGBA, with layers, compressed cels, frame times and tags."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from struct import pack

from .palette import COLOURS
from .picture import Picture


@dataclass
class Clip:
    """A tag. Each frame has a picture for each layer. A `repeat` of 0 loops for ever."""

    name: str
    milliseconds: int
    frames: list[list[Picture]]
    repeat: int = 0


def chunk(kind: int, body: bytes) -> bytes:
    return pack("<IH", len(body) + 6, kind) + body


def string(text: str) -> bytes:
    return pack("<H", len(text.encode())) + text.encode()


def cels(layers: list[Picture]) -> list[bytes]:
    out = []
    for index, layer in enumerate(layers):
        if box := layer.image.getbbox():
            part = layer.image.crop(box)
            head = pack("<HhhBHh5xHH", index, box[0], box[1], 255, 2, 0, *part.size)
            out.append(chunk(0x2005, head + zlib.compress(part.tobytes(), 9)))
    return out


def preamble(layers: list[str], clips: list[Clip]) -> list[bytes]:
    """The chunks that only the first frame has: colour profile, palette, layers and tags."""
    entries = b"".join(b"\0\0" + colour + b"\xff" for colour in COLOURS.values())
    out = [
        chunk(0x2007, pack("<HHI8x", 1, 0, 0)),
        chunk(0x2019, pack("<III8x", len(COLOURS), 0, len(COLOURS) - 1) + entries),
    ]
    out += [chunk(0x2004, pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + string(it)) for it in layers]
    tags, first = [], 0
    for clip in clips:
        last = first + len(clip.frames) - 1
        if clip.name:
            tags.append(pack("<HHBH10x", first, last, 0, clip.repeat) + string(clip.name))
        first = last + 1
    if tags:
        out.append(chunk(0x2018, pack("<H8x", len(tags)) + b"".join(tags)))
    return out


def write(path: Path, layers: list[str], clips: list[Clip]) -> None:
    frames = [(clip.milliseconds, frame) for clip in clips for frame in clip.frames]
    body = b""
    for milliseconds, frame in frames:
        chunks = ([] if body else preamble(layers, clips)) + cels(frame)
        data = b"".join(chunks)
        body += pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks))
        body += data
    width, height = frames[0][1][0].image.size
    head = pack("<I5HIH8x", len(body) + 128, 0xA5E0, len(frames), width, height, 32, 1, 100)
    head += pack("<4xHBBhhHH84x", len(COLOURS), 1, 1, 0, 0, 16, 16)
    path.write_bytes(head + body)
