"""Writes every asset."""

from pathlib import Path

from . import aseprite, effects, emblems, font, hero, levels, maps, music, props, synth, themes

GAME = Path(__file__).parent.parent


def folder(name: str) -> Path:
    path = GAME / "assets" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def main() -> None:
    textures = folder("textures")
    aseprite.write(textures / "hero.aseprite", hero.LAYERS, hero.clips())
    for name, (layers, clips) in props.SPRITES.items():
        aseprite.write(textures / f"{name}.aseprite", layers, clips())
    emblems.logo().save(textures / "logo.png")
    emblems.dot().save(textures / "dot.png")
    emblems.glow().save(textures / "glow.png")
    emblems.icon().save(GAME / "icon.png")
    font.write(folder("fonts") / "pixel.ttf")

    sounds = folder("sounds")
    for name, (peak, samples) in effects.effects().items():
        synth.write(sounds / f"{name}.wav", peak, samples)
    synth.write(sounds / "theme.ogg", 0.36, music.theme())
    synth.write(sounds / "journey.ogg", 0.36, music.journey())

    folder("maps/backdrops")
    maps.write(folder("maps"), themes.meadow(), [levels.MEADOW, levels.TITLE])
    maps.write(folder("maps"), themes.cave(), [levels.CAVE])
    maps.write(folder("maps"), themes.ruins(), [levels.RUINS])


if __name__ == "__main__":
    main()
