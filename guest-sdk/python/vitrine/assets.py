"""Models, materials and textures that the game makes itself, in `init` or an update.

A made asset's name has a `:` in it, and is used wherever an asset's name is. It outlives scene
loads and is part of snapshots. Setting a name again replaces it for all its users.

    assets.set_texture("my:check", 2, 1, [Color(), Color(0, 0, 0)])
    assets.set_material("my:floor", texture="my:check", nearest=True)
    assets.set_model("my:tile", shapes.plane())
    scene.spawn("static", model="my:tile", material="my:floor")
"""

from collections.abc import Iterable
from operator import index
from typing import Literal

from wit_world.imports import assets as _host
from wit_world.imports.assets import remove_material, remove_model, remove_texture, texture_size

from ._mesh import Mesh
from ._tags import AssetsSetMaterial as Tag
from ._values import Aabb, Color, Vec3
from ._words import bits, flags, flat_bits, floats

__all__ = [
    "Mesh", "model_bounds", "model_triangles", "remove_material", "remove_model", "remove_texture",
    "set_material", "set_model", "set_texture", "texture_size",
]  # fmt: skip

# In the order of their numbers in the contract.
_SHADINGS = ("vertex", "blinn-phong", "unlit", "pbr")
_ALPHAS = ("opaque", "blend", "cutout", "add")


def set_model(name: str, *parts: Mesh) -> None:
    """Makes a model of one or more meshes."""
    _host.set_model(name, [_part(mesh) for mesh in parts])


def _part(mesh: Mesh) -> _host.MeshPart:
    return _host.MeshPart(
        positions=flat_bits(mesh.positions),
        normals=flat_bits(mesh.normals),
        uvs=flat_bits(mesh.uvs),
        colors=flat_bits(mesh.colors),
        indices=[index(vertex) for vertex in mesh.indices],
        material=mesh.material,
    )


def model_bounds(name: str) -> Aabb | None:
    """The bounds of any model."""
    box = _host.model_bounds(name)
    return None if box is None else Aabb.of(box)


def model_triangles(name: str) -> tuple[list[Vec3], list[tuple[int, int, int]]] | None:
    """The vertices of any model in its rest pose, and the three indices of each triangle."""
    found = _host.model_triangles(name)
    if found is None:
        return None
    numbers = floats(found[0])
    indices = found[1]
    positions = [Vec3(*numbers[at : at + 3]) for at in range(0, len(numbers), 3)]
    return positions, list(zip(indices[::3], indices[1::3], indices[2::3], strict=True))


def set_material(
    name: str,
    *,
    albedo: Color = Color(),
    texture: str = "",
    shading: Literal["vertex", "blinn-phong", "unlit", "pbr"] = "vertex",
    specular: float = 0.4,
    shininess: int = 32,
    metallic: float = 0.0,
    roughness: float = 0.6,
    emission: float = 0.0,
    alpha: Literal["opaque", "blend", "cutout", "add"] = "opaque",
    cutoff: float = 0.5,
    two_sided: bool = False,
    nearest: bool = False,
    on_top: bool = False,
    grid: tuple[int, int] | None = None,
) -> None:
    """Makes a material. The settings and their defaults are those of a material file.

    `two_sided` draws back faces too, `nearest` keeps texels hard, and `on_top` ignores depth.
    Raises `ValueError` for an unknown `shading` or `alpha`.
    """
    words = [Tag.ALBEDO, *bits(*albedo)]
    words += [Tag.SHADING, _number("shading", shading, _SHADINGS)]
    words += [Tag.GLOSS, *bits(specular), shininess]
    words += [Tag.SURFACE, *bits(metallic, roughness)]
    words += [Tag.EMISSION, *bits(emission)]
    words += [Tag.ALPHA, _number("alpha", alpha, _ALPHAS), *bits(cutoff)]
    if two_sided:
        words.append(Tag.TWO_SIDED)
    if nearest:
        words.append(Tag.NEAREST_FILTER)
    if on_top:
        words.append(Tag.ON_TOP)
    if grid is not None:
        words += [Tag.GRID, *grid]
    _host.set_material(name, texture, words)


def _number(setting: str, choice: str, choices: tuple[str, ...]) -> int:
    if choice not in choices:
        raise ValueError(f"{setting} is {choice!r}; use one of {', '.join(choices)}")
    return choices.index(choice)


def set_texture(
    name: str,
    width: int,
    height: int,
    pixels: Iterable[Color | int],
    *,
    tiling: bool = False,
    mipmaps: bool = False,
) -> None:
    """Makes a texture of up to 4096 x 4096 pixels, each a colour or `0xAARRGGBB`, top row first."""
    words = [pixel.argb() if isinstance(pixel, Color) else index(pixel) for pixel in pixels]
    _host.set_texture(name, width, height, words, flags(tiling, mipmaps))
