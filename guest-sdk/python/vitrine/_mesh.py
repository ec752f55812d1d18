"""The triangles that a made model consists of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ._values import Color, Quat, Vec3

T = TypeVar("T")


@dataclass(frozen=True)
class Mesh:
    """Triangles in one material. Fronts are counter-clockwise."""

    positions: Sequence[Vec3]
    """One for each vertex."""
    normals: Sequence[Vec3] = ()
    """One for each vertex, or none for flat shading."""
    uvs: Sequence[tuple[float, float]] = ()
    """One for each vertex, or none."""
    colors: Sequence[Color] = ()
    """One for each vertex, or none for white."""
    indices: Sequence[int] = ()
    """Three vertices for each triangle, or none to take the vertices in order."""
    material: str = ""
    """Its material, or empty for the entity's."""

    def with_material(self, material: str) -> Mesh:
        """The same mesh in a material of its own."""
        return replace(self, material=material)

    def flat_shaded(self) -> Mesh:
        """The same triangles, each with its own vertices and the normal of its face."""

        def spread(values: Sequence[T]) -> Sequence[T]:
            return [values[index] for index in self.indices] if values and self.indices else values

        return Mesh(
            spread(self.positions),
            uvs=spread(self.uvs),
            colors=spread(self.colors),
            material=self.material,
        )

    def transformed(
        self,
        *,
        scale: Vec3 = Vec3(1.0, 1.0, 1.0),
        rotation: Quat = Quat(),
        position: Vec3 = Vec3(),
    ) -> Mesh:
        """Scaled, then turned, then moved. A mirrored mesh keeps its fronts outside."""
        # Normals take the inverse of the scale. This is a multiple of it that a 0 does not upset.
        across = Vec3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y)
        indices = self.indices
        if scale.x * scale.y * scale.z < 0:
            across = -across
            indices = list(indices or range(len(self.positions)))
            indices[0::3], indices[2::3] = indices[2::3], indices[0::3]
        return replace(
            self,
            positions=[rotation.rotate(at.scaled(scale)) + position for at in self.positions],
            normals=[rotation.rotate(it.scaled(across).normalized()) for it in self.normals],
            indices=indices,
        )
