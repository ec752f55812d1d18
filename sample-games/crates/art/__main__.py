"""Writes every asset. Run it with `blender -b -P art/__main__.py`."""

import shutil
import sys
from pathlib import Path

GAME = Path(__file__).resolve().parent.parent
TEMPLATE = GAME.parent.parent / "host/cli/templates/3d"


def folder(name: str) -> Path:
    path = GAME / "assets" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def main() -> None:
    # Blender runs this file as a script, outside any package.
    sys.path.append(str(GAME.parent))
    from crates.art import blender, castle, clips, hero, pictures, props, robot, sounds
    from ember.art import synth

    models = folder("models")
    blender.write_character(models / "hero.glb", hero.character(), clips.CLIPS)
    blender.write(models / "sword.glb", props.sword())
    blender.write(models / "crate.glb", props.crate())
    blender.write(models / "gem.glb", props.gem())
    blender.write(models / "castle.glb", castle.parts(), normals=False)
    for name, (peak, samples) in sounds.effects().items():
        synth.write(folder("sounds") / f"{name}.wav", peak, samples)
    for name, pixels in pictures.textures().items():
        blender.write_picture(folder("textures") / f"{name}.png", pixels)
    shutil.copy(GAME.parent / "valley/assets/fonts/sans.ttf", folder("fonts"))

    # A template's files are all text.
    template_hero = TEMPLATE / "assets/models/hero.gltf"
    blender.write_character(template_hero, robot.character(), robot.CLIPS, normals=False)


if __name__ == "__main__":
    main()
