"""Gathers tiles and writes them as a Tiled tileset."""

from pathlib import Path

from .picture import TILE, Picture
from .terrain import SURFACES

COLUMNS = 16
FRAME_TIME = 180


def shape(attributes: str, inside: str = "") -> str:
    body = f">\n    {inside}\n   </object>" if inside else "/>"
    group = '  <objectgroup draworder="index" id="2">\n'
    return f'{group}   <object id="1" {attributes}{body}\n  </objectgroup>\n'


def collision(cell: str) -> tuple[str, str]:
    """The type of the tile for a cell of a plan, and its properties and shape."""
    if cell == "=":
        return "one-way", shape('x="0" y="0" width="16" height="4"')
    if cell == "^":
        passable = '   <property name="solid" type="bool" value="false"/>\n'
        properties = f"  <properties>\n{passable}  </properties>\n"
        return "hazard", properties + shape('x="3" y="11" width="10" height="5"')
    if cell == "#":
        return "solid", ""
    left, right = SURFACES[cell]
    corners = dict.fromkeys([f"0,{left}", f"16,{right}", "16,16", "0,16"])
    return "solid", shape('x="0" y="0"', f'<polygon points="{" ".join(corners)}"/>')


class Tileset:
    def __init__(self, name: str, first: int) -> None:
        self.name, self.first = name, first
        self.pictures: list[Picture] = []
        self.known: dict[tuple[str, bytes], int] = {}
        self.notes = ""

    def add(self, frames: list[Picture], cell: str = "") -> int:
        """The number by which a map names this tile. Decoration has no `cell`."""
        pixels = [it.image.tobytes() for it in frames]
        if not any(any(it) for it in pixels):
            return 0
        if len(set(pixels)) == 1:
            frames, pixels = frames[:1], pixels[:1]
        key = (cell, b"".join(pixels))
        if key not in self.known:
            index = self.known[key] = len(self.pictures)
            self.pictures += frames
            if cell:
                kind, body = collision(cell)
                end = f">\n{body} </tile>" if body else "/>"
                self.notes += f' <tile id="{index}" type="{kind}"{end}\n'
            elif len(frames) > 1:
                self.notes += f' <tile id="{index}">\n  <animation>\n'
                for frame in range(index, len(self.pictures)):
                    self.notes += f'   <frame tileid="{frame}" duration="{FRAME_TIME}"/>\n'
                self.notes += "  </animation>\n </tile>\n"
        return self.first + self.known[key]

    def write(self, folder: Path) -> None:
        rows = -(-len(self.pictures) // COLUMNS)
        sheet = Picture(COLUMNS * TILE, rows * TILE)
        for index, picture in enumerate(self.pictures):
            sheet.put(picture, index % COLUMNS * TILE, index // COLUMNS * TILE)
        sheet.save(folder / f"{self.name}.png")
        (folder / f"{self.name}.tsx").write_text(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<tileset version="1.8" tiledversion="1.8.2" name="{self.name}" tilewidth="16"'
            f' tileheight="16" tilecount="{rows * COLUMNS}" columns="{COLUMNS}">\n'
            f' <image source="{self.name}.png" width="{sheet.width}" height="{sheet.height}"/>\n'
            f"{self.notes}</tileset>\n"
        )

    def next_first(self) -> int:
        """The first number that is free for another tileset."""
        return self.first + -(-len(self.pictures) // COLUMNS) * COLUMNS
