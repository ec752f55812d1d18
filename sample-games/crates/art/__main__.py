"""Writes every asset. Run it with `blender -b -P art/__main__.py`."""

import sys
from pathlib import Path

GAME = Path(__file__).resolve().parent.parent


def folder(name: str) -> Path:
    path = GAME / "assets" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def main() -> None:
    # Blender runs this file as a script, outside any package.
    sys.path.append(str(GAME.parent))
    from crates.art import blender, castle, clips, hero, props, sounds
    from ember.art import synth

    models = folder("models")
    blender.write_character(models / "hero.glb", hero.character(), clips.CLIPS)
    blender.write(models / "sword.glb", props.sword())
    blender.write(models / "crate.glb", props.crate())
    blender.write(models / "gem.glb", props.gem())
    blender.write(models / "castle.glb", castle.parts(), normals=False)
    for name, (peak, samples) in sounds.effects().items():
        synth.write(folder("sounds") / f"{name}.wav", peak, samples)


if __name__ == "__main__":
    main()
