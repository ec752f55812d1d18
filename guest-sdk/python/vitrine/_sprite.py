"""The part of an entity that is its sprite."""

from typing import Literal

from wit_world.imports import scene as host

from ._values import Aabb, Vec2

Blend = Literal["alpha", "add"]
Region = tuple[int, int, int, int]

FLIP_X = 1
FLIP_Y = 2
ADD = 4
Y_SORT = 8
CENTER = Vec2(0.5, 0.5)


def adds(blend: Blend) -> bool:
    """Whether a blend is `add`. Raises `ValueError` if it is neither."""
    if blend not in ("alpha", "add"):
        raise ValueError(f"blend is {blend!r}; use 'alpha' or 'add'")
    return blend == "add"


class SpriteFields:
    """What `Entity` has for sprites."""

    __slots__ = ()

    @property
    def id(self) -> int:
        """Its id, for the raw bindings."""
        raise NotImplementedError

    @property
    def sprite(self) -> str:
        """The texture that it shows in place of a model, or `""` for none."""
        return host.sprite(self.id)

    @sprite.setter
    def sprite(self, sprite: str) -> None:
        host.set_sprite(self.id, sprite)

    @property
    def size(self) -> Vec2:
        """Its sprite's size in pixels. `None` sets it back to its region's or its frame's."""
        return Vec2(*host.sprite_size(self.id))

    @size.setter
    def size(self, size: Vec2 | None) -> None:
        host.set_sprite_size(self.id, *(size or Vec2()))

    @property
    def pivot(self) -> Vec2:
        """The point of its sprite at its position, as shares of the size from the top left."""
        return Vec2(*host.pivot(self.id))

    @pivot.setter
    def pivot(self, pivot: Vec2) -> None:
        host.set_pivot(self.id, *pivot)

    @property
    def region(self) -> Region | None:
        """The x, y, width and height that its sprite shows, from its frame's top left."""
        region = host.region(self.id)
        return region if any(region) else None

    @region.setter
    def region(self, region: Region | None) -> None:
        host.set_region(self.id, *(region or (0, 0, 0, 0)))

    @property
    def flip_x(self) -> bool:
        """Whether its sprite, but not its hitbox, is mirrored about the pivot."""
        return self._has_option(FLIP_X)

    @flip_x.setter
    def flip_x(self, flip_x: bool) -> None:
        self._set_option(FLIP_X, is_on=flip_x)

    @property
    def flip_y(self) -> bool:
        """Likewise from top to bottom."""
        return self._has_option(FLIP_Y)

    @flip_y.setter
    def flip_y(self, flip_y: bool) -> None:
        self._set_option(FLIP_Y, is_on=flip_y)

    @property
    def blend(self) -> Blend:
        """Whether its sprite covers what lies behind it, or adds its light."""
        return "add" if self._has_option(ADD) else "alpha"

    @blend.setter
    def blend(self, blend: Blend) -> None:
        self._set_option(ADD, is_on=adds(blend))

    @property
    def y_sort(self) -> bool:
        """Whether it is drawn in front of the sprites of its layer and z that are higher up."""
        return self._has_option(Y_SORT)

    @y_sort.setter
    def y_sort(self, y_sort: bool) -> None:
        self._set_option(Y_SORT, is_on=y_sort)

    @property
    def anim_speed(self) -> float:
        """How many times faster its clips play, from 0 to 1000."""
        return host.anim_speed(self.id)

    @anim_speed.setter
    def anim_speed(self, anim_speed: float) -> None:
        host.set_anim_speed(self.id, anim_speed)

    def slice(self, name: str) -> Aabb | None:
        """The local box of a slice of its sprite in its frame, which can serve as its hitbox."""
        box = host.slice_box(self.id, name)
        return None if box is None else Aabb.of(box)

    def _has_option(self, bit: int) -> bool:
        return bool(host.sprite_options(self.id) & bit)

    def _set_option(self, bit: int, *, is_on: bool) -> None:
        options = host.sprite_options(self.id)
        if bool(options & bit) != bool(is_on):
            host.set_sprite_options(self.id, options ^ bit)
